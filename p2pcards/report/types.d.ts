// This file declares what report.js gets from cards.js, which is inlined before it.

declare const cardElement: typeof import("../frontend/cards.js").cardElement;
