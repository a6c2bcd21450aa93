import { Button } from '../components/ui/button';
import { Card, CardTitle } from '../components/ui/card';

const PACKETS = [
  { name: 'Runner bean', sow: 'Sow in May, beside a cane.', left: 14 },
  { name: 'Rainbow chard', sow: 'Sow from March to July.', left: 6 },
  { name: 'Sweet pea', sow: 'Sow in autumn, under glass.', left: 2 },
];

export default function Shelf() {
  return (
    <main className="mx-auto grid max-w-4xl gap-6 p-6">
      <header className="flex flex-wrap items-center justify-between gap-4">
        <h1 className="font-semibold text-3xl">The seed shelf</h1>
        <Button>Give seeds</Button>
      </header>
      <p className="rounded-md bg-muted p-[13px] text-sm">Take a packet now, and bring seed back after the harvest.</p>
      <div className="grid gap-4 md:grid-cols-3">
        {PACKETS.map(({ name, sow, left }) => (
          <Card key={name}>
            <CardTitle>{name}</CardTitle>
            <p className="text-muted-foreground text-sm">{sow}</p>
            <p className="text-amber-700 text-xs">{left} packets left</p>
            <Button variant="outline">Take one</Button>
          </Card>
        ))}
      </div>
      <footer className="text-[#56614f] text-xs">Open on Saturdays, in the porch of the library.</footer>
    </main>
  );
}
