// Merges in a bare repository. Each function takes the `GitRepository` first, and moves no branch.

/** The tree that merging two commits gives, or undefined if they conflict. */
export function mergedTree(git, ours, theirs) {
  try {
    return git.run(["merge-tree", "--write-tree", ours, theirs]);
  } catch (error) {
    if (error.status === 1) return undefined;
    throw error;
  }
}

export function commitTree(git, tree, { parents, message, login }) {
  const identity = ["-c", `user.name=${login}`, "-c", `user.email=${login}@example.test`];
  const options = parents.flatMap((parent) => ["-p", parent]);
  return git.run([...identity, "commit-tree", ...options, tree], message);
}

/** Copies `commits` on top of `tip`, and gives the last copy, or undefined after a conflict. */
export function replay(git, commits, tip, login) {
  for (const { sha, parents, message } of commits.filter((each) => each.parents.length === 1)) {
    // Giving the tip's files the commit's parent makes that parent the base of the merge.
    const sibling = commitTree(git, `${tip}^{tree}`, { parents, message, login });
    const tree = mergedTree(git, sibling, sha);
    if (!tree) return undefined;
    tip = commitTree(git, tree, { parents: [tip], message, login });
  }
  return tip;
}
