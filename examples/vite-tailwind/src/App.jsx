import { useState } from 'react';
import { Button } from './components/Button.jsx';
import { Crossing } from './components/Crossing.jsx';
import { Harbour } from './components/Harbour.jsx';

const CROSSINGS = [
  {
    to: 'Gannet Island',
    time: '09:40',
    about: 'Twenty minutes in the lee of the point. Bicycles go free.',
    isNext: true,
  },
  { to: 'Old Pilot Quay', time: '10:15', about: 'Up the estuary on the flood, in time for the market.' },
  { to: 'Seal Rocks', time: '11:30', about: 'A round trip of an hour, with no landing. Bring a coat.' },
];

export function App() {
  const [isHeld, setHeld] = useState(false);
  return (
    <div className="mx-auto max-w-5xl px-6 pb-16">
      <header className="flex items-center justify-between py-6">
        <span className="font-semibold">Slackwater Ferries</span>
        <span className="tag bg-foam">Sea: calm</span>
      </header>
      <main className="grid gap-16">
        <section className="grid items-center gap-8 pt-8 md:grid-cols-2">
          <div className="grid justify-items-start gap-6">
            <h1 className="font-display text-5xl/[1.1]">Across the water by ten.</h1>
            <p className="text-ink-muted">
              Three boats leave the town slip every morning. Hold a seat now and pay on board.
            </p>
            <Button onClick={() => setHeld(true)}>Hold a seat</Button>
            {isHeld && (
              <p role="status" className="bg-foam" style={{ padding: 20, borderRadius: 8 }}>
                Your seat on the 09:40 is held until 09:30.
              </p>
            )}
          </div>
          <Harbour />
        </section>
        <section aria-labelledby="today" className="grid gap-6">
          <h2 id="today" className="font-display text-4xl">
            Crossings today
          </h2>
          <div className="grid gap-6 md:grid-cols-3">
            {CROSSINGS.map((crossing) => (
              <Crossing key={crossing.to} {...crossing} />
            ))}
          </div>
        </section>
      </main>
    </div>
  );
}
