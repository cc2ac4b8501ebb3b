// All that an end-to-end test imports.
export { executable, faults, filesIn, symlink } from "../../fake_github/index.mjs";
export { waitFor } from "../../fake_github/wait.mjs";
export { allPages, approveOnce, dataOf, errorOf, heldOf } from "./calls.mjs";
export { ERAS, readResult, unwrap } from "./client.mjs";
export { CHECKOUT, hookBinary } from "./environment.mjs";
export { ghEnvironment } from "./gh.mjs";
export { findLeaks, secretDetector } from "./leaks.mjs";
export { allItems, assertShape, connectOfficial, EVERY_TOOL, OFFICIAL } from "./official.mjs";
export { MODERN_META, MODERN_VERSION } from "./raw-stdio.mjs";
export { openSandbox, openWithRepo } from "./sandbox.mjs";
export { seeded } from "./seeded.mjs";
export { isRunning } from "./shims.mjs";
export { unwatchedToken } from "./suite.mjs";
export { connectTracker, openTracker } from "./tracker.mjs";
