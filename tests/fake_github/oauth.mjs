// An OAuth app on the web host. GitHub publishes no schema for these routes, so they follow the
// prose of its documentation.
import { createHash, randomUUID } from "node:crypto";
import { json } from "./reply.mjs";

export const OAUTH_PATH = /^\/login\//;
const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";

const refusal = (error, more) => json(200, { error, ...more });

export class OAuthApp {
  clientId = "Iv1.fixture";
  /** With a lifetime, tokens come with a refresh token. */
  lifetimeSeconds;
  /** What the person says on GitHub's page: "yes", "no", or nothing yet. */
  answer;
  /** Errors for the next polls of the device flow. */
  pollErrors = [];
  userCode = "WDJB-MJHT";
  /** Each `{token, scope}` so far. */
  issued = [];
  #model;
  #grants = new Map();

  constructor(model, { newToken }) {
    this.#model = model;
    this.newToken = newToken;
    this.clientSecret = newToken("secret");
  }

  revokeAll() {
    this.#grants.clear();
    for (const { token } of this.issued) this.#model.revoke(token);
  }

  admit({ request, report }) {
    request.operation = "oauth";
    const isPost = request.method === "POST";
    if (isPost && request.headers.accept !== "application/json") report(["JSON is not accepted"]);
    const form = Object.fromEntries(new URLSearchParams(request.body.toString()));
    const fields = (request.fields = isPost ? form : request.query);
    if (fields.client_id !== this.clientId) return () => json(404, { error: "Not Found" });
    const routes = {
      "GET /login/oauth/authorize": this.#authorize,
      "POST /login/device/code": this.#deviceCode,
      "POST /login/oauth/access_token": this.#token,
    };
    return () => routes[`${request.method} ${request.path}`].call(this, fields, request);
  }

  #remember(grant, key = randomUUID()) {
    this.#grants.set(key, grant);
    return key;
  }

  #authorize(fields) {
    const outcome =
      this.answer === "no" ? { error: "access_denied" } : { code: this.#remember(fields) };
    const query = new URLSearchParams({ ...outcome, state: fields.state });
    return { status: 302, headers: { location: `${fields.redirect_uri}?${query}` } };
  }

  #deviceCode({ scope }, { origin }) {
    return json(200, {
      ...{ device_code: this.#remember({ scope }), user_code: this.userCode },
      ...{ verification_uri: `${origin}/login/device`, expires_in: 900, interval: 1 },
    });
  }

  #token(fields) {
    const key = fields.device_code ?? fields.refresh_token ?? fields.code;
    const grant = this.#grants.get(key);
    if (fields.grant_type === DEVICE_GRANT) {
      if (this.pollErrors.length > 0) return refusal(this.pollErrors.shift(), { interval: 2 });
      if (!grant) return refusal("incorrect_device_code");
      if (this.answer !== "yes") {
        return refusal(this.answer ? "access_denied" : "authorization_pending");
      }
    } else if (fields.grant_type === "refresh_token") {
      if (!grant) return refusal("bad_refresh_token");
    } else {
      if (fields.client_secret !== this.clientSecret)
        return refusal("incorrect_client_credentials");
      const challenge = createHash("sha256").update(fields.code_verifier).digest("base64url");
      if (grant?.code_challenge !== challenge || grant.code_challenge_method !== "S256") {
        return refusal("bad_verification_code");
      }
      if (grant.redirect_uri !== fields.redirect_uri) return refusal("redirect_uri_mismatch");
    }
    this.#grants.delete(key);
    return json(200, this.#issue(grant));
  }

  #issue({ scope }) {
    const token = this.newToken("gho_");
    this.#model.addToken(token, { login: "person" });
    this.issued.push({ token, scope });
    const renewal = this.lifetimeSeconds && {
      expires_in: this.lifetimeSeconds,
      refresh_token: this.#remember({ scope }, this.newToken("ghr_")),
    };
    return { access_token: token, token_type: "bearer", scope, ...renewal };
  }
}
