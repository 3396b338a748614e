// One loopback server that stands in for everything around the log pipeline: the API server, Loki, Entra ID and blobs.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";

export type LogRecord = Record<string, unknown>;

export interface LokiEntry {
  labels: Record<string, string>;
  line: string;
  record: LogRecord;
}

export interface Pod {
  namespace: string;
  name: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  deleted?: boolean;
  /** What its container `main` has printed. */
  lines: (string | Buffer)[];
}

export const CONTAINER_ID = "a".repeat(64);

export class Surroundings {
  readonly loki: LokiEntry[] = [];
  /** By host and path. */
  readonly blobs = new Map<string, LogRecord[]>();
  readonly tokenRequests: URLSearchParams[] = [];
  /** Loki and the blobs each refuse their first write, which must then come again. */
  readonly #refused = new Set<string>();
  readonly #server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const [status, reply] = this.#answer(request, body);
      const text = reply ? JSON.stringify(reply) : "";
      response.writeHead(status, { "Content-Length": Buffer.byteLength(text) }).end(text);
    });
  });

  constructor(readonly pods: Pod[]) {}

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  async start(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  #answer({ url = "", method, headers }: IncomingMessage, body: Buffer): [status: number, reply?: object] {
    const [path = "", query] = url.split("?");
    if (path.startsWith("/api/v1/")) return this.#describePod(path);
    if (path === "/loki/api/v1/push") return this.#refusesFirst("loki") ? [503] : this.#push(body);
    if (path.endsWith("/oauth2/token")) {
      this.tokenRequests.push(new URLSearchParams(body.toString()));
      return [200, { access_token: "access-token" }];
    }
    if (headers.authorization !== "Bearer access-token") return [403];
    if (method === "HEAD") return [404];
    if (!query?.includes("action=append")) return [200];
    if (this.#refusesFirst("blobs")) return [503];
    const lines = gunzipSync(body).toString().trim().split("\n");
    this.blobs.set(
      path.slice(1),
      lines.map((line) => JSON.parse(line) as LogRecord),
    );
    return [202];
  }

  #refusesFirst(what: string): boolean {
    return this.#refused.size < this.#refused.add(what).size;
  }

  #describePod(path: string): [number, object?] {
    const pod = this.pods.find(({ namespace, name }) => path === `/api/v1/namespaces/${namespace}/pods/${name}`);
    if (!pod || pod.deleted) return [404, { kind: "Status" }];
    const { name, namespace, labels, annotations } = pod;
    const status = { name: "main", image: "example/app:1", imageID: "example/app@sha256:1", containerID: CONTAINER_ID };
    return [
      200,
      {
        metadata: { name, namespace, uid: "1", labels, annotations },
        spec: { nodeName: "node-1" },
        status: { podIP: "127.0.0.1", containerStatuses: [status] },
      },
    ];
  }

  #push(body: Buffer): [number] {
    const { streams } = JSON.parse(body.toString()) as {
      streams: { stream: Record<string, string>; values: [time: string, line: string][] }[];
    };
    for (const { stream: labels, values } of streams) {
      this.loki.push(...values.map(([, line]) => ({ labels, line, record: JSON.parse(line) as LogRecord })));
    }
    return [204];
  }
}
