import { createRoot } from 'react-dom/client';
import { Hero } from './components/Hero.jsx';
import { Shelf } from './components/Shelf.jsx';
import './styles/base.scss';

createRoot(document.getElementById('root')).render(
  <main>
    <Hero />
    <Shelf />
  </main>,
);
