// This module opens the app's data channel to a laptop, with no signalling. net/webrtc/ is the
// other end, and "The app's channel" in protocol/network.md explains it.
//
// The browser's offer is left as it is, and goes nowhere. The laptop's answer is made up here.

import { redraw } from "../core/state.js";
import { randomBytes, toHex } from "../phone/bytes.js";

/**
 * A `Place` is where to dial a laptop, as browser/laptops.py gives it. Bytes are in hexadecimal.
 * @typedef {{version: number, key: string, fingerprint: string, candidates: [string, number][]}} Place
 */

/** The laptop sends a stranger no more than it was sent, and long checks pay for its handshake. */
const UFRAG_BYTES = 120;
/** Chromium refuses a page more than about 500 connections. */
const MOST_CONNECTIONS = 400;

/**
 * This says what was wrong with each laptop that has answered and been refused, by its key.
 * @type {Map<string, "older" | "newer" | "wrong certificate" | "no webrtc">}
 */
export const refusals = new Map();
let connections = 0;

/** @param {string} spelled A `Place`, in JSON. @returns {Dial} */
export function channelTo(spelled) {
  return (events) => {
    /** @type {Place} */
    const place = JSON.parse(spelled);
    /** @type {RTCPeerConnection} */
    let connection;
    try {
      connection = new RTCPeerConnection({ iceServers: [] });
      connections += 1;
    } catch {
      // The app needs no network to reload, and comes back to its table.
      if (connections > MOST_CONNECTIONS) location.reload();
      else noteRefusal(place, "no webrtc");
      queueMicrotask(events.closed);
      return { send() {}, close() {} };
    }

    const channel = connection.createDataChannel("", { negotiated: true, id: 0 });
    channel.binaryType = "arraybuffer";
    channel.onclose = events.closed;
    // The first message is the laptop's version, and the link begins after it.
    channel.onmessage = ({ data }) => {
      const [version] = new Uint8Array(data);
      if (version !== place.version) {
        noteRefusal(place, version < place.version ? "older" : "newer");
        return events.closed();
      }
      noteRefusal(place, null);
      channel.onmessage = ({ data }) => events.came(new Uint8Array(data));
      events.opened();
    };
    connection.onconnectionstatechange = () => {
      if (connection.connectionState === "failed") events.closed();
    };
    connect(connection, place).catch(events.closed);
    return {
      send: (bytes) => channel.readyState === "open" && channel.send(/** @type {Uint8Array<ArrayBuffer>} */ (bytes)),
      close: () => connection.close(),
    };
  };
}

/** @param {RTCPeerConnection} connection @param {Place} place */
async function connect(connection, place) {
  await connection.setLocalDescription();
  const [, mid = "0"] = /^a=mid:(\S+)/m.exec(connection.localDescription?.sdp ?? "") ?? [];
  await connection.setRemoteDescription({ type: "answer", sdp: answerOf(place, mid) });
  const dtls = connection.sctp?.transport;
  let hasConnected = false;
  dtls?.addEventListener("statechange", () => {
    hasConnected ||= dtls.state === "connected";
    // Firefox says that DTLS has failed when nobody has answered at all, too.
    const hasAnswered = ["connected", "completed"].includes(connection.iceConnectionState);
    if (dtls.state === "failed" && hasAnswered && !hasConnected) noteRefusal(place, "wrong certificate");
  });
}

/**
 * A place's texts are the engine's own spelling of bytes and numbers, so none can end a line.
 * @param {Place} place @param {string} mid
 */
function answerOf({ key, fingerprint, candidates }, mid) {
  const lines = [
    "v=0",
    "o=- 0 0 IN IP4 0.0.0.0",
    "s=-",
    "t=0 0",
    "a=ice-lite",
    `a=group:BUNDLE ${mid}`,
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
    "c=IN IP4 0.0.0.0",
    `a=mid:${mid}`,
    `a=ice-ufrag:${toHex(randomBytes(UFRAG_BYTES))}`,
    `a=ice-pwd:${key}`,
    `a=fingerprint:sha-256 ${fingerprint.toUpperCase().match(/../g)?.join(":")}`,
    "a=setup:passive",
    "a=sctp-port:5000",
    "a=max-message-size:65536",
    ...candidates.map(([host, port], at) => `a=candidate:${at + 1} 1 udp ${2130706431 - 256 * at} ${host} ${port} typ host`),
    "a=end-of-candidates",
  ];
  return `${lines.join("\r\n")}\r\n`;
}

/** @param {Place} place @param {ReturnType<typeof refusals.get> | null} why */
function noteRefusal({ key }, why) {
  if (why) refusals.set(key, why);
  else if (!refusals.delete(key)) return;
  redraw();
}
