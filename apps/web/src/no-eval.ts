import { config } from 'zod';

// The page's Content-Security-Policy forbids compiling text, which zod would try as each schema is made.
config({ jitless: true });
