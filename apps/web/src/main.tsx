import './no-eval';
import { createRoot } from 'react-dom/client';
import { App } from './app';
import './styles/base.css';
import './styles/parts.css';

createRoot(document.getElementById('page')!).render(<App />);
