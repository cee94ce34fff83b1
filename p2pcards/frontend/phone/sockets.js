// This module opens every WebSocket that a phone has, the engine's too: in Safari before 2025, one
// that is used in a worker can freeze it. No worker has WebRTC, so the app's channels go through
// here as well. engine/sockets.js is the worker's end.

import { channelTo } from "../join/channel.js";
import { isApp } from "./state.js";

const PROBE_MS = 3000;

/** This is where the laptop that served the page is now. Its player may correct it. */
export const laptop = { address: location.host };

/** Firefox delays new sockets, by up to a minute, after each one that found nobody listening. */
let laptopMayBeGone = false;

/** Say whether the page's own address answers. If not, a reload would lose the page. */
export async function mayReload() {
  if (laptop.address !== location.host) return false;
  const request = { method: "HEAD", signal: AbortSignal.timeout?.(PROBE_MS) };
  return fetch("/", { ...request, cache: "no-store" }).then(({ ok }) => ok, () => false);
}

/**
 * @param {string} [address] Another laptop's host and port, in place of ours.
 * @returns {Dial}
 */
export function socketTo(address) {
  return (events) => {
    /** @type {WebSocket | undefined} */
    let socket;
    let [isWanted, hasOpened] = [true, false];

    async function connect() {
      const isAtHome = !address && laptop.address === location.host;
      if (isAtHome && laptopMayBeGone) await fetch("/", { method: "HEAD", cache: "no-store" });
      if (!isWanted) return;
      socket = new WebSocket(`ws://${address || laptop.address}/link`);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => {
        hasOpened = true;
        if (isAtHome) laptopMayBeGone = false;
        events.opened();
      };
      socket.onmessage = ({ data }) => events.came(new Uint8Array(data));
      socket.onclose = () => {
        if (isAtHome && (isWanted || !hasOpened)) laptopMayBeGone = true;
        events.closed();
      };
    }

    connect().catch(events.closed);
    return {
      send: (bytes) => socket?.readyState === WebSocket.OPEN && socket.send(bytes),
      close() {
        isWanted = false;
        socket?.close();
      },
    };
  };
}

/**
 * Open and use the sockets that a worker asks for, until the returned function is called.
 * @param {MessagePort} port
 */
export function carrySockets(port) {
  /** @type {Map<number, Socket>} */
  const sockets = new Map();
  port.onmessage = ({ data: { number, address, bytes, isClosed } }) => {
    if (bytes) return sockets.get(number)?.send(bytes);
    if (isClosed) {
      sockets.get(number)?.close();
      return sockets.delete(number);
    }
    const socket = (isApp ? channelTo : socketTo)(address)({
      opened: () => port.postMessage({ number }),
      came: (bytes) => port.postMessage({ number, bytes }),
      closed: () => port.postMessage({ number, isClosed: true }),
    });
    sockets.set(number, socket);
  };
  return () => {
    port.onmessage = null;
    for (const socket of sockets.values()) socket.close();
  };
}
