const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** Gives the line of each position in a text, as long as the positions rise. It makes no copy of any line. */
export function lineCounter(text: string): (position: number) => number {
  let [line, counted] = [1, 0];
  return (position) => {
    for (; counted < position; counted++) {
      const code = text.charCodeAt(counted);
      if (code === LINE_FEED) line++;
      else if (code === CARRIAGE_RETURN && text.charCodeAt(counted + 1) !== LINE_FEED) line++;
    }
    return line;
  };
}
