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
  out: number[];
  last_bout: [Card, Card | null][];
  last_taker: number | null;
}

export type Durak = Match<DurakTable>;
