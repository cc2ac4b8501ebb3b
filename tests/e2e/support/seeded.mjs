import { createHash } from "node:crypto";

/** Randomness that repeats. */
export function seeded(seed) {
  let count = 0;
  const random = () =>
    createHash("md5").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
  return { chance: (odds) => random() < odds, below: (bound) => Math.floor(random() * bound) };
}
