// What the peer sends. The pictures of p2pcards.ui.page build these.

type Card = string;
type Value = string | number;

interface Picture {
  language: string;
  catalogue: Record<string, string>;
  /** How this run was started. */
  command: string;
  arguments: string;
  name: string | null;
  settings: Settings;
  games: Game[];
  warnings: string[];
  namesakes: { name: string; key: string; warning: string }[];
  lobby: Lobby | null;
  /** Paragraphs, as they hold at the player's table. */
  rules: string[] | null;
  draft?: Draft;
  room: Room | null;
  match: Match | null;
  /** Seconds since the match last went forward. */
  waited: number;
  hint?: { head: string; move: string };
}

interface Settings {
  language: string | null;
  level: string;
  presets: Record<string, string>;
  pace: string;
  sound: boolean;
  auto_pass: boolean;
  four_colours: boolean;
  numbered_courts: boolean;
}

interface Game {
  name: string;
  title: string;
  blurb: string;
  emblem: Card[];
  seats: number[];
  moves: [string, string][];
  /** The first has the defaults. */
  presets: { name: string; title: string; options: Record<string, Value>; rules: string[] }[];
  options: { name: string; title: string; about: string; values: Value[]; labels: string[] }[];
  primary: string[];
  keys: { verb: string; word: string; key: string }[];
  numbered_courts: boolean;
  has_board: boolean;
  has_styles: boolean;
}

/** What the rules would refuse, at a table that is being set up. */
interface Draft {
  game: string;
  rules: string[];
  barred_seats: number[];
  why_barred: string | null;
  barred_presets: string[];
  barred_values: Record<string, Value[]>;
}

interface Terms {
  id: string;
  host: string;
  game: string;
  title: string;
  rules: string[];
  seats: number;
  players: { name: string; bot: boolean; key: string }[];
  open: boolean;
  started: boolean;
  watchable: boolean;
}

interface NearbyTable extends Terms {
  /** The id of the player's own unfinished match or seat there. */
  resume: string | null;
  turned_away: boolean;
}

interface Lobby {
  tables: NearbyTable[];
  interrupted: { id: string; title: string; names: string[]; at: number; started: boolean }[];
  offline: boolean;
  unreachable: number;
  seeking: boolean;
  trouble: string | null;
}

interface Room {
  table: Terms;
  watching: boolean;
  /** The host doesn't answer. */
  lost: boolean;
  seat: number | null;
  hosting: {
    private: boolean;
    invite: string | null;
    address: string | null;
    may_start: boolean;
  } | null;
}

interface Seat {
  name: string;
  known: Card[];
  hidden: number;
  score: number | null;
  presence: "here" | "left" | "disconnected" | "gave up";
  resigning: boolean;
  losses: number;
  wants_rematch: boolean;
}

interface Move {
  notation: string;
  words: string;
  verb: string;
  cards: Card[];
  others: Card[];
  amount: number | null;
}

interface Ending {
  headline: string;
  accusation: string | null;
  /** The seat whose resignation ended the match. */
  resigned: number | null;
  losers: number[];
  number: number;
  rematch: boolean;
}

interface Match<Table = any, Details = any> {
  id: string;
  head: string;
  step: number;
  stage: string | null;
  terms: Terms;
  options: Record<string, Value>;
  seat: number | null;
  seats: Seat[];
  awaited: number[];
  table: Table;
  hand: Card[];
  worth: Record<Card, number>;
  ranks: Record<string, string>;
  legal: Move[];
  refusals: Record<Card, string | null>;
  hints: boolean;
  resigning: boolean;
  may_resign: boolean;
  /** Why other peers keep this one waiting. */
  holdup: {
    reason: "thinking" | "disconnected" | "left" | "gave up" | "rumour" | "cut off";
    text: string;
  } | null;
  left_behind: "nothing" | "a seat that is out" | "seals" | "resignation" | "bots" | "a hand";
  log: { text: string; move: { seat: number; verb: string; cards: Card[] } | null }[];
  chat: { number: number; seat: number; line: string }[];
  /** From the game's own `details` function. */
  details: Details | null;
  code: string | null;
  checked: Record<string, number | undefined>;
  verdict: "unfinished" | "fair" | "cheated";
  ending: Ending | null;
}

interface PastMatch {
  match: string;
  title: string;
  rules: string[];
  started: number;
  seats: string[];
  verdict: string;
  outcome: "won" | "lost" | "drawn" | null;
  got_out: boolean;
  has_scores: boolean;
  /** Asked for once the row is in sight. */
  scores?: number[] | null;
}

interface Past {
  language: string;
  matches: PastMatch[];
  /** The counts are of wins, losses and even results. */
  standings: { title: string; name: string; key: string; counts: number[] }[];
}

/** On one of the files that were dropped. */
interface Verdict {
  place: number;
  address: string;
  verdict: "fair" | "cheated" | "unfinished" | "damaged";
  doubted: boolean;
}

// The page's own.

interface VNode {
  selector: string;
  props: Record<string, any>;
  children: Child[];
}

type Child = VNode | string | number | boolean | null | undefined | Child[];

/** What the felt shows: the match as it is, or for a moment something that has just happened. */
interface Scene {
  match: Match;
  /** For how many milliseconds. Without it, the scene is the present. */
  lasts?: number;
  /** How many seats' shuffles to show as verified. */
  shuffled?: number;
  /** Covers the felt. */
  panel?: () => Child;
  /** Is stamped across the cards. */
  stamp?: string;
}

/** How one game looks and handles. A game's board.js exports any parts of one. */
interface Board {
  middle(match: Match): Child;
  /** The words for the player whose turn it is. */
  prompt(match: Match): string;
  /** A move's button. */
  label(move: Move, match: Match): string;
  /** Whether a card that has only one use is played as soon as it is clicked. */
  quick(match: Match): boolean;
  /** Cards outside the hand that the player picks too. */
  ownOnTable(match: Match): Card[];
  /** What is written under a seat's name. */
  notes(match: Match, seat: number): Child;
  /** What is written beside the player's own name. */
  handNote(match: Match): Child;
  /** What is written on a card in the hand. */
  cardNote(match: Match, card: Card): Child;
  /** Whether cards that everyone saw go into a hand stay face up there. */
  showsKnownCards: boolean;
  /** What to show between two states, so that it isn't missed. */
  interlude(before: Match, after: Match): Scene | null;
  /** What to show first on a page that opens in mid-match, as after a reload. */
  recap(match: Match): Scene | null;
}
