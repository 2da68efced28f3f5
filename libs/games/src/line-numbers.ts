const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** Returns a function that gives the line number of a position in the text. The positions must be asked for in rising order. */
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
