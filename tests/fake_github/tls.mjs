import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** A reserved name that resolves nowhere, so only the stand-in's proxy can reach it. */
export const TLS_NAME = "ghes.test";

/** Makes a self-signed certificate for `TLS_NAME` and 127.0.0.1. It is its own authority. */
export function makeCertificate(folder) {
  const keyFile = join(folder, "key.pem");
  const file = join(folder, "certificate.pem");
  const args = [
    ["req", "-x509", "-nodes", "-days", "2"],
    ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"],
    ["-subj", `/CN=${TLS_NAME}`],
    ["-addext", `subjectAltName=DNS:${TLS_NAME},IP:127.0.0.1`],
    ["-keyout", keyFile, "-out", file],
  ];
  execFileSync("openssl", args.flat(), {
    stdio: "pipe",
    env: { PATH: process.env.PATH, HOME: folder },
  });
  return { file, key: readFileSync(keyFile), cert: readFileSync(file) };
}
