// What Daupun.table and reckoning.py give.

export interface Trick {
  cards: Card[];
  winner: number | null;
  weight: number;
}

export interface DaupunTable {
  round: number;
  dealer: number;
  phase: "discard" | "tricks";
  goal: number;
  stake: number;
  offer: number;
  forfeit: { stones: number; match: boolean };
  stock: number;
  reserves: Card[][];
  stayed: boolean[];
  led: Card | null;
  tricks: Trick[];
  last_round: { tricks: Trick[] } | null;
}

export interface Reckoning {
  told_at: number;
  steps: string[];
  annulled: number[];
}

export type Daupun = Match<DaupunTable, { played: number[]; reckoning: Reckoning | null }>;
