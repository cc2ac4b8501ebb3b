// One working call of each tool and method. The walk fails for a tool that has none here.
import * as actions from "./examples/actions.mjs";
import * as community from "./examples/community.mjs";
import * as defaults from "./examples/defaults.mjs";
import * as granular from "./examples/granular.mjs";
import * as later from "./examples/later.mjs";

export const EXAMPLES = [defaults, actions, community, granular, later].flatMap(({ ROWS }) => ROWS);
