// The service, two gateways and the browsers, all on the loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const PREFIX = "/games/knight";
/** Both browsers map this name to the loopback, but do not count it as a secure origin. */
export const INSECURE_HOST = "knight.test";

export async function startService(port = 0, ...flags) {
  const cwd = `${process.env.CARGO_TARGET_DIR ?? `${ROOT}/target`}/debug`;
  const user = process.getuid() === 0 && { uid: 65532, gid: 65532 };
  const child = spawn("./knight-service", [`--port=${port}`, ...flags], { env: {}, cwd, ...user });
  const [firstLine] = await once(createInterface(child.stdout), "line");
  const { address } = JSON.parse(firstLine);
  const exited = once(child, "exit");
  return { address, port: address.split(":")[1], stop: () => child.kill() && exited };
}

/** Serves under a path prefix. While `holds` is set, it keeps POSTs waiting in `held`. It answers the next `refusals` with 429. */
export async function startPrefixGateway(service) {
  const gateway = { holds: false, held: [], refusals: 0 };
  const server = createServer((incoming, outgoing) => {
    const forward = () => {
      const url = `http://${service.address}${incoming.url.slice(PREFIX.length)}`;
      const onward = request(url, { method: incoming.method, headers: incoming.headers }, (answer) => {
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      });
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
    };
    if (!incoming.url.startsWith(`${PREFIX}/`)) {
      outgoing.writeHead(404).end();
    } else if (gateway.refusals > 0 && incoming.method === "POST") {
      gateway.refusals--;
      outgoing.writeHead(429, { "Retry-After": "1" }).end();
    } else if (gateway.holds && incoming.method === "POST") {
      gateway.held.push(forward);
    } else {
      forward();
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  return Object.assign(gateway, { url: `http://127.0.0.1:${server.address().port}${PREFIX}/`, stop });
}

/** Real nginx. Only the addresses and the log's path differ from deploy/nginx.conf. */
export async function startNginx(service) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  const site = readFileSync(`${ROOT}/deploy/nginx.conf`, "utf8")
    .replace(/knight-\d:8080/g, service.address)
    .replace("/var/log/nginx/access.log", "access.log")
    .replace("listen 8080", `listen ${address}`);
  const folder = mkdtempSync(`${tmpdir()}/nginx-`);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${it};`);
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; pid pid; events {} http { access_log off; ${paths.join("")} ${site} }`,
  );
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "errors"]);
  const exited = once(child, "exit");
  await eventually(() => fetch(`http://${address}/health`));
  const stop = () => child.kill() && exited.then(() => rmSync(folder, { recursive: true }));
  return { url: `http://${address}/`, stop };
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  for (let tries = 0; ; tries++) {
    try {
      return await check();
    } catch (error) {
      if (tries === 400) throw error;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
}

const onPath = (names) =>
  execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], {
    encoding: "utf8",
  }).trim();

export const BROWSERS = {
  Chromium: () =>
    chromium.launch({
      executablePath: onPath(["chromium"]),
      args: [
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
        "--no-proxy-server",
      ],
    }),
  // The channel drives a stock Firefox, over WebDriver BiDi. Playwright 1.66 needs a newer one than Debian has.
  Firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath(["firefox-esr", "firefox"]),
      firefoxUserPrefs: {
        "network.dns.localDomains": INSECURE_HOST,
        "network.proxy.type": 0,
        // Playwright does not see a page come back from the back-forward cache.
        "browser.sessionhistory.max_total_viewers": 0,
      },
    }),
};
