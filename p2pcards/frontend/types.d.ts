// This file declares the page's own types, and then the view models that it is sent.

type Card = string;
type Value = string | number;

/** A `Carrier` is how the page reaches its peer. */
interface Carrier {
  isOpen(): boolean;
  send(command: Record<string, unknown>): void;
  /** Return the answer's text. Whatever is thrown has a message for the player. */
  request(path: string, query: Record<string, string>, upload?: Blob): Promise<string>;
  framing(path: string, language: string): VNode["props"];
}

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

// `npm run types` writes the rest of this file from the view models' Python classes.

/** A `LastTable` is how the player last set a table up, to start the next form from. */
interface LastTable {
  /** This preset was chosen then. Choosing another sets this table aside. */
  preset: string;
  seats: number;
  options: Record<string, string | number>;
  private: boolean;
}

/** `Settings` are the page's preferences. Stored ones that can't be read give the defaults. */
interface Settings {
  /** With None, the browser's language is used. */
  language: "en" | "ru" | null;
  level: "easy" | "expert" | "hard" | "normal";
  /** This has the preset last chosen for each game. */
  presets: Record<string, string>;
  /** This has the table last opened for each game. */
  tables: Record<string, LastTable>;
  pace: "brisk" | "calm" | "instant";
  sound: boolean;
  /** Release 1.0's ``auto_pass`` is ignored: it was stored as off even if nobody chose that. */
  pass_by_itself: boolean;
  sort: "rank" | "suit";
  four_colours: boolean;
  numbered_courts: boolean;
}

/** A `Preset` is a named set of a game's options. */
interface Preset {
  name: string;
  title: string;
  options: Record<string, number | string>;
  /** This is the fewest seats that the preset allows. */
  seats: number;
  rules: string[];
  verbs: string[];
}

/** A `GameOption` is one choice in the form for a new table, with a label for each value. */
interface GameOption {
  name: string;
  title: string;
  about: string;
  values: (number | string)[];
  labels: string[];
}

/** A `Shortcut` is the key that makes a move. */
interface Shortcut {
  verb: string;
  word: string;
  key: string;
}

/** A `MoveForm` is one kind of move, as the rules list it. */
interface MoveForm {
  verb: string;
  word: string;
  about: string;
}

/** A `Game` describes one installed game. */
interface Game {
  name: string;
  title: string;
  blurb: string;
  emblem: Card[];
  seats: number[];
  moves: MoveForm[];
  /** The first has the defaults. */
  presets: Preset[];
  options: GameOption[];
  primary: string[];
  keys: Shortcut[];
  numbered_courts: boolean;
  has_board: boolean;
  has_styles: boolean;
}

/** `PresetChanges` are the seats and options that must change if a preset is chosen. */
interface PresetChanges {
  seats: number | null;
  options: Record<string, number | string>;
}

/** A `Draft` says what the rules would refuse, at a table that is being set up. */
interface Draft {
  game: string;
  rules: string[];
  barred_seats: number[];
  why_barred: string | null;
  presets: Record<string, PresetChanges>;
  barred_values: Record<string, (number | string)[]>;
}

/** A `SeatedPlayer` is one of those whom a table lists. */
interface SeatedPlayer {
  name: string;
  bot: boolean;
  key: string;
  /** This names the host, for a lent seat. */
  held_by: string | null;
}

/** `Terms` say what is played at a table, and by whom. */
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
  players: SeatedPlayer[];
  open: boolean;
  started: boolean;
  watchable: boolean;
}

/** A `NearbyTable` is one that the first screen lists. */
interface NearbyTable extends Terms {
  /** This is the id of the player's own unfinished match or saved seat there. */
  resume: string | null;
  turned_away: boolean;
}

/** An `Offer` is a table in the preview, which a phone shows before its engine has loaded. */
interface Offer extends Terms {
  /** The page hands this to the engine, to sit down. */
  offer: string;
}

/** An `Interrupted` is a match or a saved seat that the player can resume. */
interface Interrupted {
  id: string;
  title: string;
  names: string[];
  at: number;
  started: boolean;
}

/** A `Lobby` is the first screen, for a player who is at no table. */
interface Lobby {
  tables: NearbyTable[];
  interrupted: Interrupted[];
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

/** `Rules` are a table's rules in words. */
interface Rules {
  terms: Terms;
  paragraphs: string[];
  /** These are the game's moves that this table has. */
  verbs: string[];
}

/** A `SeatingPlan` says who will sit where, and in which team. */
interface SeatingPlan {
  teams: number[][];
  /** Each seat has a place in the table's `players`, or null if it is free. */
  players: (number | null)[];
  lots: number;
}

/** A `TurnedAway` is somebody whom the host has kept from the table. */
interface TurnedAway {
  name: string;
  key: string;
}

/** `Hosting` is the part of a waiting room that only its host sees. */
interface Hosting {
  private: boolean;
  invite: string | null;
  address: string | null;
  may_start: boolean;
  may_add_bot: boolean;
  turned_away: TurnedAway[];
}

/** A `Room` is a table's waiting room. */
interface Room {
  table: Terms;
  /** Only a table with teams has a plan. */
  plan: SeatingPlan | null;
  watching: boolean;
  /** The host doesn't answer. */
  lost: boolean;
  seat: number | null;
  hosting: Hosting | null;
}

/** A `PhoneAddress` is how a phone reaches the host on one of its networks. */
interface PhoneAddress {
  link: string;
  address: string;
  adapter: string;
  /** This is the QR code of `link`, a row in each string. */
  code: string[];
}

/** `Phones` is the invitation to phones, with warnings and advice for the host. */
interface Phones {
  ways: PhoneAddress[];
  warnings: string[];
  what_to_try: string[];
}

/** A `ScoreRow` is one player's line of a score. */
interface ScoreRow {
  name: string;
  key: string;
  /** The counts are of matches, losses, forfeits and any claims. */
  counts: number[];
}

/** A `ScoreTable` is the table of an evening's results. */
interface ScoreTable {
  headings: string[];
  rows: ScoreRow[];
  note: string | null;
}

/** A `Twin` is a name that has come back under a new key. */
interface Twin {
  name: string;
  old: string;
  new: string;
}

/** An `EveningScore` is the score of an evening that is still going on. */
interface EveningScore extends ScoreTable {
  twins: Twin[];
}

/** A `Person` is somebody at an evening's table, with a seat or waiting for one. */
interface Person {
  name: string;
  key: string;
  bot: boolean;
  status: "away" | "here" | "left" | "ready";
  waits: boolean;
  you: boolean;
  /** This names the host, for a lent seat. */
  held_by: string | null;
}

/** A `NextMatch` is the game, seats and options that the host has set. */
interface NextMatch {
  game: string;
  seats: number | null;
  options: Record<string, number | string>;
}

/** An `Evening` is a table that stays open from match to match. */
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
  people: Person[];
  score: EveningScore;
  /** These are the present terms, from which a change starts. */
  offer: NextMatch;
}

/** A `ChatLine` is one thing that was said at the table. */
interface ChatLine {
  number: number;
  /** Somebody who waits for the next match has no seat. */
  seat: number | null;
  name: string;
  line: string;
}

/** A `Seat` is what the player knows of one seat in a match. */
interface Seat {
  name: string;
  known: Card[];
  hidden: number;
  score: number | null;
  presence: "disconnected" | "gave up" | "here" | "left";
  losses: number;
  wants_rematch: boolean;
}

/** A `Pile` is the cards that one move set aside face down. */
interface Pile {
  number: number;
  owner: number;
  size: number;
  state: "down" | "given" | "up";
  receiver: number | null;
  /** The cards are null unless the player has seen them. */
  cards: Card[] | null;
}

/** An `OwnPile` is cards that the player has put face down, given or got. */
interface OwnPile {
  label: string;
  cards: Card[];
}

/** A `Move` is one that the player may make or has chosen, taken apart. */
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

/** A `StepNote` tells the player of something that happened at one step. */
interface StepNote {
  step: number;
  text: string;
}

/** `Choices` is what the player may choose ahead, and has chosen: see table/play/choices.py. */
interface Choices {
  ahead: Move[];
  waiting: Move[];
  /** This many cards may be chosen together, even if they take several moves. */
  room: number;
  /** The round began at this step. */
  round: number;
  /** The question last changed at this step. */
  question: number;
  /** This says that waiting cards have lapsed. */
  kept: StepNote | null;
}

/** A `WaitReason` says why other peers keep this one waiting. */
interface WaitReason {
  reason: "cut off" | "disconnected" | "gave up" | "left" | "other rules" | "rumour" | "sealed" | "thinking";
  text: string;
}

/** A `LoggedMove` is a move that a seat has made. */
interface LoggedMove {
  seat: number | null;
  verb: string;
  cards: Card[];
}

/** A `LogLine` is one event of the game, in words. */
interface LogLine {
  text: string;
  move: LoggedMove | null;
}

/** `GoingOn` is the offer to go on without some seats. */
interface GoingOn {
  absent: number[];
  label: string;
  agreed: boolean;
  /** This is what else the player may do, if somebody won't agree or nobody answers. */
  call_off: "give up" | "void" | false;
  so_far: string | null;
}

/** An `Ending` says how a match ended, and what can follow it. */
interface Ending {
  headline: string;
  accusation: string | null;
  /** This is the seat whose resignation ended the match. */
  resigned: number | null;
  /** This says so in words. */
  resignation: string | null;
  has_result: boolean;
  /** This tells who says that somebody dropped out. */
  claim: string | null;
  may_dispute: boolean;
  /** This says that the player's hands stay hidden, while they may choose to show them. */
  hidden_hands: string | null;
  /** This says whose hands the replay has, where that is each person's choice. */
  shown_hands: string | null;
  losers: number[];
  number: number;
  rematch: boolean;
  /** There can be no rematch without these. */
  absent: string[];
}

/** A `Match` is all that the player sees of a match. A game's board draws from it. */
interface Match<Table = any, Details = any> {
  id: string;
  head: string;
  step: number;
  stage: string | null;
  terms: Terms;
  options: Record<string, number | string>;
  seat: number | null;
  seats: Seat[];
  /** These are each team's seats. The list is empty where each seat plays for itself. */
  teams: number[][];
  awaited: number[];
  /** This is the game's own `table`. */
  table: Table;
  /** These are the values of `table` that are tricks, with the seat that played each card. */
  tricks: Record<string, [number, Card][]>;
  /** These are all the piles that were set aside in this deal. */
  piles: Pile[];
  own_piles: OwnPile[];
  /** Every legal move puts cards face down. */
  sets_aside: boolean;
  hand: Card[];
  worth: Record<Card, number>;
  ranks: Record<string, string>;
  /** This is empty unless the table is waiting for the player to choose. */
  legal: Move[];
  refusals: Record<Card, string | null>;
  choices: Choices;
  hints: boolean;
  may_resign: boolean;
  /** This warns that resigning would lose the match for the player's partners too. */
  partners_lose: string | null;
  /** A match doesn't count until a card is dealt, however it ends. */
  counts: boolean;
  wait_reason: WaitReason | null;
  left_behind: "a hand" | "a seat that is out" | "bots" | "nothing" | "phones" | "seals";
  log: LogLine[];
  going_on: GoingOn | null;
  /** These come from the game's own `details` function. */
  details: Details | null;
  code: string | null;
  /** This counts the proofs of each kind. A kind is missing until one has been checked. */
  checked: Record<string, number>;
  verdict: "cheated" | "fair" | "unfinished";
  ending: Ending | null;
  chat: ChatLine[];
}

/** A `Namesake` has a name that the player knows under another key. */
interface Namesake {
  name: string;
  key: string;
  warning: string;
}

/** A `Notice` stays above the match until it stops applying, or the player has read it. */
interface Notice {
  key: string;
  text: string;
  is_about_lending: boolean;
}

/** A `Clock` is in seconds, for the seat that is due. */
interface Clock {
  left: number;
  of: number;
}

/** A `Hint` is the coach's move, which holds while the log has this head. */
interface Hint {
  head: string;
  move: string;
  /** Where the game gives no reason, this has the chance of not losing. */
  reason: string;
}

/** A `ViewModel` is all that the page shows. A page is sent the fields that have changed. */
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
  namesakes: Namesake[];
  notices: Notice[];
  lobby: Lobby | null;
  /** These are the rules at the player's table: between an evening's matches, for the next. */
  rules: Rules | null;
  /** At a table for the evening there is one during a match too. */
  room: Room | null;
  match: Match | null;
  evening: Evening | null;
  chat: ChatLine[];
  /** This many seconds have passed since the match last went forward. */
  waited: number;
  clock: Clock | null;
  /** This is null until the host has invited phones. */
  phones: Phones | null;
  /** This comes only as the reply to a command. */
  draft?: Draft;
  /** This comes only as the reply to a command. */
  hint?: Hint;
}

/** A `PastMatch` is one row of the player's history. */
interface PastMatch {
  match: string;
  title: string;
  rules: string[];
  started: number;
  seats: string[];
  /** This names the players by team, if the match had teams. */
  line_up: string | null;
  verdict: string;
  outcome: "drawn" | "lost" | "won" | null;
  forfeit: string | null;
  /** The forfeit is only one side's word. */
  is_claim: boolean;
  is_void: boolean;
  got_out: boolean;
  has_scores: boolean;
  /** The page asks for these once the row is in sight. */
  scores?: number[] | null;
}

/** A `PastEvening` is the score that an evening ended with. */
interface PastEvening {
  started: number;
  score: ScoreTable;
}

/** A `Standing` is the player's record with one other player, at one game. */
interface Standing {
  title: string;
  name: string;
  key: string;
  /** The counts are of wins, losses and even results. */
  counts: number[];
}

/** `Past` is the player's history. */
interface Past {
  language: string;
  matches: PastMatch[];
  evenings: PastEvening[];
  standings: Standing[];
}

/** A `Verdict` is about one of the files that were dropped. */
interface Verdict {
  place: number;
  address: string;
  verdict: "cheated" | "damaged" | "fair" | "unfinished";
  /** This is the verdict in words. */
  label: string;
  doubted: boolean;
}

/** A `CheckedFile` is the static checker's verdict on one of the files that were dropped. */
interface CheckedFile {
  place: number;
  verdict: "cheated" | "damaged" | "fair" | "unfinished";
  /** This is the verdict in words. */
  label: string;
  reason: string;
}

/** A `CheckedUpload` has the static checker's verdicts, or else what went wrong. */
interface CheckedUpload {
  /** The worst comes first. */
  verdicts?: CheckedFile[];
  trouble?: string;
}
