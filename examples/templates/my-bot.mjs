// A bot for any game that lists its legal actions. It picks one at random, so make it cleverer.
//   view       is what this seat can see.
//   memory     is the `memory` that the bot returned with its last move, if any.
//   random     has below(n), pick(list) and shuffled(list).
//   actions()  lists the legal actions.
export default function choose(view, memory = { moves: 0 }, random, actions) {
  const legal = actions();
  if (legal.length === 0)
    throw new Error('this game lists no actions; cairn describe GAME shows how to write one');
  const action = random.pick(legal);
  // Whatever the bot prints is kept in the match's output folder.
  console.log(`move ${memory.moves + 1}: ${JSON.stringify(action)}`);
  return { action, memory: { moves: memory.moves + 1 } };
}
