// What npm runs before it packs the package, or installs it from git.
import { build } from './prepare.mjs';

build();
