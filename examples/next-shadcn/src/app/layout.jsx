import './globals.css';

export const metadata = { title: 'Pipkin' };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body className="bg-background text-foreground">{children}</body>
    </html>
  );
}
