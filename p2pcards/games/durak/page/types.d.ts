// What Durak.table gives.

export interface DurakTable {
  trump: string | null;
  trump_card: Card | null;
  stock: number;
  discarded: Card[];
  attacker: number;
  defender: number;
  bout: [Card, Card | null][];
  taking: boolean;
  shown: Card | null;
  out: number[];
  last_bout: [Card, Card | null][];
  last_taker: number | null;
  epaulettes: Card[];
}

export type Durak = Match<DurakTable>;
