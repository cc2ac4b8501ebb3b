import { json } from "../reply.mjs";

/** gh picks its queries by the server's version. */
export const rest = {
  "meta/get": () =>
    json(200, { verifiable_password_authentication: false, installed_version: "3.21.0" }),
};
