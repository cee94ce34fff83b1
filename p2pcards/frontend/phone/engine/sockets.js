// This module gives the engine sockets that its page opens for it. ../sockets.js says why.

/**
 * @param {MessagePort} port
 * @returns {(address: string) => Dial} The address is empty for the laptop that served the page.
 */
export function socketsThrough(port) {
  /** @type {Map<number, SocketEvents>} */
  const listening = new Map();
  let lastNumber = 0;
  port.onmessage = ({ data: { number, bytes, isClosed } }) => {
    const events = listening.get(number);
    if (bytes) events?.came(bytes);
    else if (isClosed) events?.closed();
    else events?.opened();
  };
  return (address) => (events) => {
    const number = ++lastNumber;
    listening.set(number, events);
    port.postMessage({ number, address });
    return {
      send: (bytes) => port.postMessage({ number, bytes }),
      close() {
        listening.delete(number);
        port.postMessage({ number, isClosed: true });
      },
    };
  };
}
