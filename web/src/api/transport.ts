/** How calls reach the server, and say whose they are. */

import type { Interceptor, Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { localTimes } from "../log/times";
import { recall, remember } from "./storage";

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomId(bytes = 16): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function token(): string {
  if (!recall("token")) remember("token", randomId(32));
  return recall("token");
}

const identify: Interceptor = (next) => (request) => {
  request.header.set("authorization", `Bearer ${token()}`);
  const operatorKey = recall("operator-key");
  if (operatorKey) request.header.set("x-operator-key", operatorKey);
  return next(request);
};

export function transportWith(...interceptors: Interceptor[]): Transport {
  return createConnectTransport({
    baseUrl: new URL(".", location.href).href,
    useBinaryFormat: true,
    interceptors: [...interceptors, identify, localTimes],
  });
}
