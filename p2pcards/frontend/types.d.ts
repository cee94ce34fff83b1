// This file declares the view models that p2pcards.page builds, and then the page's own types.

type Card = string;
type Value = string | number;

interface ViewModel {
  language: string;
  catalogue: Record<string, string>;
  /** This is the command that started this run. */
  command: string;
  arguments: string;
  name: string | null;
  settings: Settings;
  games: Game[];
  warnings: string[];
  namesakes: { name: string; key: string; warning: string }[];
  lobby: Lobby | null;
  /** These are the rules at the player's table: between an evening's matches, for the next. */
  rules: { terms: Terms; paragraphs: string[] } | null;
  draft?: Draft;
  /** At a table for the evening there is one during a match too. */
  room: Room | null;
  match: Match | null;
  evening: Evening | null;
  chat: Match["chat"];
  /** The clock is in seconds, for the seat that is due. */
  clock: { left: number; of: number } | null;
  /** This many seconds have passed since the match last went forward. */
  waited: number;
  hint?: { head: string; move: string };
  /** This is null until the host has invited phones. */
  phones: Phones | null;
}

/** A `Carrier` is how the page reaches its peer. */
interface Carrier {
  isOpen(): boolean;
  send(command: Record<string, unknown>): void;
  /** Return the answer's text. Whatever is thrown has a message for the player. */
  request(path: string, query: Record<string, string>, upload?: Blob): Promise<string>;
  framing(path: string, language: string): VNode["props"];
}

interface Phones {
  /** `code` is the QR code of `link`, a row in each string. */
  ways: { link: string; address: string; adapter: string; code: string[] }[];
  warnings: string[];
  what_to_try: string[];
}

interface Settings {
  language: string | null;
  level: string;
  presets: Record<string, string>;
  tables: Record<string, LastTable | undefined>;
  pace: string;
  sound: boolean;
  pass_by_itself: boolean;
  sort: "rank" | "suit";
  four_colours: boolean;
  numbered_courts: boolean;
}

interface LastTable {
  preset: string;
  seats: number;
  options: Record<string, Value>;
  private: boolean;
}

interface Preset {
  name: string;
  title: string;
  options: Record<string, Value>;
  /** This is the fewest seats that the preset allows. */
  seats: number;
  rules: string[];
}

interface Game {
  name: string;
  title: string;
  blurb: string;
  emblem: Card[];
  seats: number[];
  moves: [string, string][];
  /** The first has the defaults. */
  presets: Preset[];
  options: { name: string; title: string; about: string; values: Value[]; labels: string[] }[];
  primary: string[];
  keys: { verb: string; word: string; key: string }[];
  numbered_courts: boolean;
  has_board: boolean;
  has_styles: boolean;
}

/** A `Draft` says what the rules would refuse, at a table that is being set up. */
interface Draft {
  game: string;
  rules: string[];
  barred_seats: number[];
  why_barred: string | null;
  /** This says what else must change if each preset is chosen. */
  presets: Record<string, { seats: number | null; options: Record<string, Value> }>;
  barred_values: Record<string, Value[]>;
}

interface Terms {
  id: string;
  host: string;
  host_name: string;
  /** An evening's host may have none. */
  host_seat: number | null;
  evening: boolean;
  game: string;
  title: string;
  rules: string[];
  seats: number;
  /** `held_by` names the host, for a lent seat. */
  players: { name: string; bot: boolean; key: string; held_by: string | null }[];
  open: boolean;
  started: boolean;
  watchable: boolean;
}

interface NearbyTable extends Terms {
  /** This is the id of the player's own unfinished match or saved seat there. */
  resume: string | null;
  turned_away: boolean;
}

interface Lobby {
  tables: NearbyTable[];
  interrupted: { id: string; title: string; names: string[]; at: number; started: boolean }[];
  /** These are the tables in whose waiting rooms the player sat. */
  rooms_left: string[];
  /** This is the player's fingerprint. */
  key: string;
  offline: boolean;
  unreachable: number;
  /** This says that peers in sight run another release. */
  outdated: string | null;
  seeking: boolean;
  trouble: string | null;
}

interface SeatingPlan {
  teams: number[][];
  /** Each seat has a place in the table's `players`, or null if it is free. */
  players: (number | null)[];
  lots: number;
}

interface Room {
  table: Terms;
  /** Only a table with teams has a plan. */
  plan: SeatingPlan | null;
  watching: boolean;
  /** The host doesn't answer. */
  lost: boolean;
  seat: number | null;
  hosting: {
    private: boolean;
    invite: string | null;
    address: string | null;
    may_start: boolean;
    may_add_bot: boolean;
    turned_away: { name: string; key: string }[];
  } | null;
}

interface Score {
  headings: string[];
  /** The counts are of matches, losses, forfeits and any claims. */
  rows: { name: string; key: string; counts: number[] }[];
  note: string | null;
}

interface Evening {
  deals: number;
  /** This is the hash of the rules, to which being ready agrees. */
  terms: string;
  in_play: boolean;
  ready: boolean;
  closed: boolean;
  /** This says what the next match is waiting for. */
  status: string;
  /** This says who is waiting for us to ask for the next match. */
  hurry: string | null;
  last_outcome: string | null;
  /** This says how the rules differ from those that the player last agreed to. */
  changed: string | null;
  /** This says that the host has no seat. */
  seatless: string | null;
  /** This names who would host the table next. */
  successor: string | null;
  people: {
    name: string;
    key: string;
    bot: boolean;
    status: "ready" | "here" | "away";
    waits: boolean;
    you: boolean;
  }[];
  score: Score & { twins: { name: string; old: string; new: string }[] };
  /** These are the present terms, from which a change starts. */
  offer: { game: string; seats: number | null; options: Record<string, Value> };
}

interface Seat {
  name: string;
  known: Card[];
  hidden: number;
  score: number | null;
  presence: "here" | "left" | "disconnected" | "gave up";
  losses: number;
  wants_rematch: boolean;
}

interface Pile {
  number: number;
  owner: number;
  size: number;
  state: "down" | "up" | "given";
  receiver: number | null;
  /** The cards are null unless the player has seen them. */
  cards: Card[] | null;
}

interface Move {
  notation: string;
  words: string;
  verb: string;
  cards: Card[];
  /** The link is a fixed word like `with`, or the player's choice. */
  link: string;
  /** This is the letter of the suit that `link` names. */
  suit: string | null;
  others: Card[];
  amount: number | null;
  /** Only an answer to a card that is still to come has one. */
  label?: string | null;
}

/** `Choices` is what the player may choose ahead, and has chosen: see table/play/choices.py. */
interface Choices {
  ahead: Move[];
  waiting: Move[];
  /** This many cards may be chosen together, even if they take several moves. */
  room: number;
  /** These are the steps at which the round began, and at which the question last changed. */
  round: number;
  question: number;
  /** This says that waiting cards have lapsed. */
  kept: { step: number; text: string } | null;
}

interface Ending {
  headline: string;
  accusation: string | null;
  /** These are the seat whose resignation ended the match, and the words for that. */
  resigned: number | null;
  resignation: string | null;
  has_result: boolean;
  /** This tells who says that somebody dropped out. */
  claim: string | null;
  may_dispute: boolean;
  losers: number[];
  number: number;
  rematch: boolean;
  /** There can be no rematch without these. */
  absent: string[];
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
  /** These are each team's seats. The list is empty where each seat plays for itself. */
  teams: number[][];
  awaited: number[];
  table: Table;
  /** These are all the piles that were set aside in this deal. */
  piles: Pile[];
  own_piles: { label: string; cards: Card[] }[];
  /** Every legal move puts cards face down. */
  sets_aside: boolean;
  hand: Card[];
  worth: Record<Card, number>;
  ranks: Record<string, string>;
  /** This is empty unless the table is waiting for the player to choose. */
  legal: Move[];
  choices: Choices;
  refusals: Record<Card, string | null>;
  hints: boolean;
  may_resign: boolean;
  /** A match doesn't count until a card is dealt, however it ends. */
  counts: boolean;
  /** This says why other peers keep this one waiting. */
  wait_reason: {
    reason: "thinking" | "disconnected" | "left" | "gave up" | "rumour" | "cut off" | "sealed";
    text: string;
  } | null;
  left_behind: "nothing" | "a seat that is out" | "seals" | "bots" | "phones" | "a hand";
  log: { text: string; move: { seat: number; verb: string; cards: Card[] } | null }[];
  /** Somebody who waits for the next match has no seat. */
  chat: { number: number; seat: number | null; name: string; line: string }[];
  /** This is the offer to go on without some seats. */
  going_on: {
    absent: number[];
    label: string;
    agreed: boolean;
    /** This is what else the player may do, if somebody won't agree or nobody answers. */
    call_off: "void" | "give up" | false;
    so_far: string | null;
  } | null;
  timed_out: { step: number; text: string } | null;
  /** These come from the game's own `details` function. */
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
  /** This names the players by team, if the match had teams. */
  line_up: string | null;
  verdict: string;
  outcome: "won" | "lost" | "drawn" | null;
  forfeit: string | null;
  /** The forfeit is only one side's word. */
  is_claim: boolean;
  is_void: boolean;
  got_out: boolean;
  has_scores: boolean;
  /** The page asks for these once the row is in sight. */
  scores?: number[] | null;
}

interface Past {
  language: string;
  matches: PastMatch[];
  evenings: { started: number; score: Score }[];
  /** The counts are of wins, losses and even results. */
  standings: { title: string; name: string; key: string; counts: number[] }[];
}

/** A `Verdict` is about one of the files that were dropped. */
interface Verdict {
  place: number;
  address: string;
  verdict: "fair" | "cheated" | "unfinished" | "damaged";
  doubted: boolean;
}

// The page's own types.

interface VNode {
  selector: string;
  props: Record<string, any>;
  children: Child[];
}

type Child = VNode | string | number | boolean | null | undefined | Child[];

/** A `Scene` is what the felt shows: the match as it is, or something that has just happened. */
interface Scene {
  match: Match;
  /** A scene lasts this many milliseconds. Without it, the scene is the present. */
  lasts?: number;
  /** This many seats' shuffles are shown as verified. */
  shuffled?: number;
  /** The panel covers the felt. */
  panel?: () => Child;
  /** This is stamped across the cards. */
  stamp?: string;
}

/** A `Board` is how one game looks and handles. A game's board.js exports any parts of one. */
interface Board {
  middle(match: Match): Child;
  /** Return the words for the player whose turn it is. */
  prompt(match: Match): string;
  /** Return the text of a move's button. */
  label(move: Move, match: Match): string;
  /** Say whether a card that has only one use is played as soon as it is clicked. */
  quick(match: Match): boolean;
  /** Return the cards outside the hand that the player picks too. */
  ownOnTable(match: Match): Card[];
  /** Return what is written under a seat's name. */
  notes(match: Match, seat: number): Child;
  /** Return what is written beside the player's own name. */
  handNote(match: Match): Child;
  /** Return what is written on a card in the hand. */
  cardNote(match: Match, card: Card): Child;
  /** If this is true, cards that everyone saw go into a hand stay face up there. */
  showsKnownCards: boolean;
  /** Return what to show between two states, so that it isn't missed. */
  interlude(before: Match, after: Match): Scene | null;
  /** Return what to show first on a page that opens in mid-match, as after a reload. */
  recap(match: Match): Scene | null;
  /** Return what is written under the result. */
  epilogue(match: Match): Child;
}
