import './no-eval';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { SITE_PATH, SITE_URL } from './address';
import { App } from './app';
import './styles/base.css';
import './styles/parts.css';

// The icon's relative link would point elsewhere after the first change of screen.
document.querySelector<HTMLLinkElement>('link[rel=icon]')!.href = `${SITE_URL}/cairn.svg`;

createRoot(document.getElementById('page')!).render(
  <Router base={SITE_PATH}>
    <App />
  </Router>,
);
