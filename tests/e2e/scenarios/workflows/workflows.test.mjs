// Each everyday job runs with no settings, on a public and on a private repository, and nobody is
// asked anything.
//
// A job has a `name`; perhaps `flags` for the server, and `setUp`, which runs before that starts;
// and `run`, which does the work and checks its effects on the stand-in.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { auditLog } from "../../frontends/hook/support.mjs";
import { ERAS } from "../../support/index.mjs";
import { ACROSS } from "./across.mjs";
import { ISSUES } from "./issues.mjs";
import { PULLS } from "./pulls.mjs";
import { SHELL } from "./shell.mjs";
import { openWorld } from "./world.mjs";

const JOBS = [...ISSUES, ...PULLS, ...ACROSS, ...SHELL];

describe("with no prompt", { concurrency: 3 }, () => {
  for (const [index, job] of JOBS.entries()) {
    for (const [side, visibility] of ["public", "private"].entries()) {
      test(`${job.name}, in a ${visibility} repository`, async (t) => {
        const prompts = [];
        const onElicit = ({ message }) => (prompts.push(message), { action: "decline" });
        const era = ERAS[(index + side) % 2];
        const world = await openWorld(t, { era, onElicit }, visibility === "private");
        job.setUp?.(world);
        await world.agent.start({ args: job.flags });
        await job.run(world);

        const log = auditLog(world.sandbox);
        const stops = log.filter(({ verdict }) => verdict === "ask" || verdict === "deny");
        assert.deepEqual({ prompts, stops }, { prompts: [], stops: [] });
      });
    }
  }
});
