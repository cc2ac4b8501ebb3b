// Tries hubward on real repositories, which the stand-in can only imitate:
//
//   HUBWARD_LIVE_REPO=OWNER/NAME node tests/live/smoke.mjs           # only reads
//   HUBWARD_LIVE_SCRATCH_REPO=OWNER/NAME node tests/live/smoke.mjs   # writes, and undoes it
//
// It uses your token, GITHUB_HOST, proxy and certificate variables, but none of your settings or
// clones. The scratch repository needs a commit, and keeps a closed issue and pull request, since
// GitHub's REST API deletes neither. `npm test` runs this only against the stand-in.
import { test } from "node:test";
import { checkReading } from "./reading.mjs";
import { withWorld } from "./world.mjs";
import { checkWriting } from "./writing.mjs";

function testOn(variable, name, check) {
  const repo = process.env[variable];
  const skip = !repo && `set ${variable}=OWNER/NAME to run it`;
  test(name, { skip }, (t) => withWorld(repo, (world) => check(t, world)));
}

testOn("HUBWARD_LIVE_REPO", "the reading tools work on a live repository", checkReading);
testOn("HUBWARD_LIVE_SCRATCH_REPO", "a whole job is done and undone", checkWriting);
