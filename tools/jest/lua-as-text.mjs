/** Lets tests import a Lua script as text, as the bundler does. */
export default {
  /** @param {string} source */
  process: (source) => ({ code: `module.exports = ${JSON.stringify(source)};` }),
};
