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

type Sound =
  | ("shuffle" | "deal" | "lay" | "beat" | "take" | "discard" | "stones")
  | ("turn" | "reaction" | "out" | "win" | "loss");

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
  /** Return the picture that a loser wears at the end. */
  boobyPrize(match: Match, seat: number): Child;
  /** Return what the moves between two states sound like. */
  sounds(before: Match, after: Match): Sound[];
}

// `npm run types` writes the rest of this file from the view models' Python classes.

/** A `ClubLine` is one line of a night's ranking. */
interface ClubLine {
  place: number;
  name: string;
  points: string;
  finalist: boolean;
  you: boolean;
}

/** A `ClubMember` is how a club night stands for one of its members. */
interface ClubMember {
  club: string;
  /** This is the headline, such as "Round 2, table 3". */
  where: string;
  /** It is 0 for a member who has no table now. */
  table: number;
  is_over: boolean;
  standing: string | null;
  /** The member's own line comes last, if it is not among them. */
  leaders: ClubLine[];
}

/** `Joining` says how things stand with a scanned code. Its tables are the lobby's. */
interface Joining {
  /** This is the laptop's key. */
  laptop: string;
  port: number;
  /** This link opens the laptop's own page for phones. */
  page: string;
  state: "calling" | "listed" | "no answer" | "table gone";
  /** The app can't play these tables' games, or not by their rules. */
  lacking: string[];
}

/** An `EarlierPlayer` is somebody who has played here, and whose new key a newcomer may have. */
interface EarlierPlayer {
  name: string;
  key: string;
  /** This says how often they played, and when last. */
  record: string;
}

/** A `ReturningPlayer` is a question for the host about a known name under a new key. */
interface ReturningPlayer {
  key: string;
  question: string;
  earlier: EarlierPlayer[];
}

/** A `ShownLink` is one link between two keys. */
interface ShownLink {
  id: string;
  text: string;
  detail: string;
  may_undo: boolean;
}

/** A `LinkNotice` is a banner about a link, or about a move that awaits the player's answer. */
interface LinkNotice {
  id: string;
  text: string;
  is_a_warning: boolean;
}

/** An `OtherDevice` is another person's place at the table, or the player's own other device. */
interface OtherDevice {
  name: string;
  key: string;
}

/** `Members` has all that the page shows of links between keys. */
interface Members {
  /** An old device needs this to name this one as its successor. */
  code: string;
  /** The player can undo these, at a table or away from one. */
  own_links: ShownLink[];
  table_links: ShownLink[];
  returning: ReturningPlayer[];
  notices: LinkNotice[];
  offer: LinkNotice | null;
  others: OtherDevice[];
}

/** `EarlierPlayers` answers the host's question of who one key could be, under any name. */
interface EarlierPlayers {
  of: string;
  players: EarlierPlayer[];
}

/** A `BotLevel` is one step of the ladder of built-in bots. */
interface BotLevel {
  name: "bear" | "cat" | "easy" | "expert" | "fox" | "frog" | "hard" | "mouse" | "normal" | "rabbit" | "raccoon" | "tiger";
  number: number;
  /** This is the name of its animal. */
  title: string;
  about: string;
}

/** A `Place` is where a seat has finished. */
interface Place {
  number: number;
  words: string;
}

/** A `ReactionChoice` is one of the reactions that a player can send. */
interface ReactionChoice {
  kind: "laugh" | "nice" | "oops" | "wow";
  words: string;
}

/** A `Reaction` is one that a seat has just sent. */
interface Reaction extends ReactionChoice {
  number: number;
  seat: number;
}

/** An `Award` says who earned a title at a table, and how. */
interface Award {
  kind: "champion" | "comeback" | "ever present" | "good sport" | "streak" | "unbeaten";
  title: string;
  names: string[];
  why: string;
}

/** `Awards` are handed out when a table closes, or the player leaves it. */
interface Awards {
  heading: string;
  awards: Award[];
}

/** A `PicturePile` is stacks of cards over a label. The cards of a stack lie on each other. */
interface PicturePile {
  label: string;
  stacks: Card[][];
}

/** A `Picture` illustrates a game's rules. */
interface Picture {
  /** So many paragraphs come before it. */
  after: number;
  caption: string;
  piles: PicturePile[];
}

/** A `LessonListing` is one line of a game's list of lessons. */
interface LessonListing {
  name: string;
  title: string;
  about: string;
}

/** `Preparing` says that a practice is being set up. The page asks for each round of work. */
interface Preparing {
  kind: "game" | "puzzle";
  rounds: number;
}

/** `Guidance` is where a lesson stands. */
interface Guidance {
  name: string;
  /** This share of its steps lies behind. */
  done: number;
  /** The player has only to press Next. */
  is_reading: boolean;
  /** The player is to make this move. */
  move: string | null;
  /** These are cards, and classes of the board. */
  points_at: string[];
}

/** A `Practice` is what the page needs beside the `Match`, when that is only practice. */
interface Practice {
  kind: "game" | "lesson" | "puzzle";
  title: string;
  /** This says where the cards came from. */
  origin: string | null;
  /** The list of moves starts here, since bots played a generated puzzle up to its start. */
  first_line: number;
  says: string | null;
  /** While `says` is about a wrong move, this counts the wrong moves. */
  slips: number;
  /** An automatic move is due, for which the page asks after so many seconds. */
  pause: number | null;
  may_take_back: boolean;
  guidance: Guidance | null;
  /** This is for the ending. */
  recap: string | null;
  is_solved: boolean;
}

/** A `LastTable` is how the player last set a table up, to start the next form from. */
interface LastTable {
  /** This preset was chosen then. Choosing another sets this table aside. */
  preset: string;
  seats: number;
  options: Record<string, string | number>;
  private: boolean;
}

/** `Progress` is how far the player has come with one game's lessons and puzzles. */
interface Progress {
  /** The first lesson is offered only once. */
  was_offered: boolean;
  /** These were finished. */
  lessons: string[];
  level: number;
  /** This counts the puzzles that were solved with no wrong move and no hint. */
  solved: number;
  streak: number;
  best: number;
  /** These lost matches have been looked through for a puzzle. */
  searched: string[];
}

/** `Settings` are the page's preferences. Stored ones that can't be read give the defaults. */
interface Settings {
  /** With None, the browser's language is used. */
  language: "en" | "ru" | null;
  level: "bear" | "cat" | "easy" | "expert" | "fox" | "frog" | "hard" | "mouse" | "normal" | "rabbit" | "raccoon" | "tiger";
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
  /** This is by game. */
  progress: Record<string, Progress>;
}

/** A `Preset` is a named set of a game's options. */
interface Preset {
  name: string;
  title: string;
  options: Record<string, number | string>;
  /** This is the fewest seats that the preset allows. */
  seats: number;
  about: string;
  rules: string[];
  pictures: Picture[];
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
  lessons: LessonListing[];
  has_puzzles: boolean;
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
  level: BotLevel | null;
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
  /** A node numbers its tables from 1. */
  number: number;
  club: boolean;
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
  may_host: boolean;
  seeking: boolean;
  trouble: string | null;
}

/** `Rules` are a table's rules in words. */
interface Rules {
  terms: Terms;
  paragraphs: string[];
  pictures: Picture[];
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
  has_moved: boolean;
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
  level: BotLevel | null;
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
  score: ScoreTable;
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
  consolation: string | null;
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
  /** These are by seat. A seat has one once it has finished. */
  places: (Place | null)[];
  /** Every hand is shown, as in a puzzle. */
  open_hands: boolean;
  /** The moves that come now were made while the player was away. */
  catching_up: boolean;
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
  /** With this, `match` is only practice. */
  practice: Practice | null;
  preparing: Preparing | null;
  /** The player should be offered the first lesson of these games. */
  new_to: string[];
  evening: Evening | null;
  club: ClubMember | null;
  /** Only a laptop can run a club night. */
  own_club: OwnClub | null;
  chat: ChatLine[];
  reaction_choices: ReactionChoice[];
  reactions: Reaction[];
  ladder: BotLevel[];
  suggested_level: BotLevel | null;
  awards: Awards | null;
  /** This many seconds have passed since the match last went forward. */
  waited: number;
  clock: Clock | null;
  /** This is null until the host has invited phones. */
  phones: Phones | null;
  members: Members | null;
  /** This comes only as the reply to a command. */
  earlier_players?: EarlierPlayers;
  joining: Joining | null;
  /** The people at the table who have these keys say that they play in the app. */
  app_players: string[];
  /** This comes only as the reply to a command. */
  scan_taken?: boolean;
  /** This comes only as the reply to a command. */
  move_answer?: string;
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
  can_be_reviewed: boolean;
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

/** A `TablePile` is some labelled stacks of cards on the table. */
interface TablePile {
  label: string;
  stacks: Card[][];
}

/** `HeldCards` are one seat's hand, as far as the player knew it. */
interface HeldCards {
  name: string;
  note: string;
  cards: Card[];
  unknown: number;
}

/** A `Position` is all that the player could see before a move. */
interface Position {
  facts: string[];
  piles: TablePile[];
  others: HeldCards[];
  own: HeldCards;
}

/** A `NamedMove` is a move in words, with the cards that it names. */
interface NamedMove {
  words: string;
  cards: Card[];
}

/** A `ReviewedMove` is one of the player's choices, judged. */
interface ReviewedMove {
  /** This counts all seats' moves, from 1. */
  number: number;
  position: Position;
  played: NamedMove;
  better: NamedMove | null;
  reason: string | null;
  chance: number;
  after: number;
  figures: string;
  grade: "blunder" | "good" | "inaccuracy" | "mistake";
  /** This is the grade in words. */
  label: string;
}

/** A `ResultShare` is how many points of the player's chance came from one source. */
interface ResultShare {
  label: string;
  points: number;
}

/** A `ReviewSummary` is what can be said once every choice is judged. */
interface ReviewSummary {
  headline: string;
  /** This is 0 for a loss and otherwise 1, if the match was played to its end. */
  result: number | null;
  deal: string | null;
  shares: ResultShare[];
  notes: string[];
}

/** A `Review` is a match's review, as far as it has got. */
interface Review {
  about: string;
  ranks: Record<string, string>;
  progress: number;
  /** This is null while the match is being read. */
  choices: number | null;
  /** The peer leaves out those that the page already has. */
  moves: ReviewedMove[];
  /** These are places among all the moves, the worst first. */
  costliest: number[];
  summary: ReviewSummary | null;
}

/** A `NightPlayer` is somebody who has checked in, or is waiting to. */
interface NightPlayer {
  key: string;
  name: string;
  bot: boolean;
  away: boolean;
  /** This is their place in their table's match, once that has a result. */
  place: number | null;
}

/** A `NightTable` is one table of the present round. */
interface NightTable {
  number: number;
  state: "played" | "playing" | "seated" | "void";
  players: NightPlayer[];
}

/** A `NightRow` is one line of the ranking. */
interface NightRow {
  key: string;
  place: number;
  name: string;
  points: string;
  finalist: boolean;
  out: boolean;
}

/** A `NightView` is all that the room sees. */
interface NightView {
  name: string;
  rules: string;
  heading: string;
  round: number;
  is_final: boolean;
  is_over: boolean;
  checked_in: NightPlayer[];
  tables: NightTable[];
  byes: NightPlayer[];
  /** This is empty until a match has a result. */
  ranking: NightRow[];
  champions: string[];
  /** Members scan this. */
  way: PhoneAddress | null;
  /** A laptop joins with this. */
  command: string | null;
  featured: number | null;
}

/** A `DeskTable` says what the organiser may do at one of the `NightView`'s tables. */
interface DeskTable {
  deals: number;
  is_held: boolean;
  may_change: boolean;
  may_replay: boolean;
  has_room: boolean;
  can_be_dealt: boolean;
}

/** A `DeskPlayer` is a player as the organiser's list has them. */
interface DeskPlayer extends NightPlayer {
  status: "absent" | "at the door" | "dropped" | "in" | "left";
  /** It is 0 for a bye. */
  table: number | null;
  may_move: boolean;
  partners: string[];
}

/** A `DeskReturner` is a new key under a name that the club knows by another. */
interface DeskReturner {
  question: string;
  old: string;
  new: string;
}

/** A `DeskLink` is a confirmed new key of somebody here, which can be undone. */
interface DeskLink {
  id: string;
  name: string;
}

/** A `Desk` is what only the organiser sees. */
interface Desk {
  is_started: boolean;
  /** This labels the button that pairs another round, if there is one. */
  next_round: string | null;
  /** These tables have no result yet. */
  unfinished: number[];
  runs_itself: string | null;
  door_is_open: boolean;
  tables: Record<number, DeskTable>;
  /** A table that the organiser opens gets this number. */
  new_table: number;
  players: DeskPlayer[];
  returning: DeskReturner[];
  links: DeskLink[];
  team_size: number;
  /** These are the bots' levels, each with its title. */
  levels: [string, string][];
  may_feature: boolean;
  changes: string[];
  scoring: string;
  warnings: string[];
  /** This is the link to the room's screen. */
  room: string | null;
  /** This is the organiser's secret link. Only the laptop's own desk has it. */
  phone: PhoneAddress | null;
  export: string | null;
  is_exporting: boolean;
}

/** A `NightViewModel` is what a club's screen has besides a page's own `ViewModel`. */
interface NightViewModel {
  night: NightView;
  desk: Desk | null;
}

/** An `OwnClub` is the club night that this laptop can run, or is running. */
interface OwnClub {
  name: string;
  is_starting: boolean;
  /** This is the link to the organiser's screen, once the club is up. */
  desk: string | null;
  room: string | null;
}
