"""This module renders the pages of a season's site: the season, its nights, members and matches."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from xml.etree.ElementTree import Element

from p2pcards.audit.score import Played
from p2pcards.club import record
from p2pcards.club.league import Row
from p2pcards.club.meetings import meetings_of
from p2pcards.club.night import Deal, Night, Round
from p2pcards.club.ranking import Ranked, points_for
from p2pcards.club.season import RankedNight, Season
from p2pcards.crypto.signing import fingerprint
from p2pcards.names import unmarked, visible
from p2pcards.report.league import league_table, rating_chart, ratings_section
from p2pcards.report.markup import Child, document, tag
from p2pcards.report.sections import section
from p2pcards.store.app_address import app_address
from p2pcards.store.transcript import SUFFIX
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator
from p2pcards.wording import club_words, league_words, night_words, rule_words
from p2pcards.wording.dates import day, moment
from p2pcards.wording.seat_names import translated_name

FILES = "files"
_SEASON, _MATCHES = "index.html", "matches.html"
_LANGUAGE_NAMES = {"en": "English", "ru": "Русский"}
_LATEST_MATCHES = 6

Dated = tuple[float, Played]


def transcript_file(match: bytes, copy: int = 0) -> str:
    return f"{match.hex()}{f'.{copy}' if copy else ''}{SUFFIX}"


def night_file(night: Night) -> str:
    return _night_id(night) + record.SUFFIX


def report_page(match: bytes) -> str:
    return f"match-{match.hex()[:32]}.html"


def report_navigation(match: bytes, language: str) -> Element:
    """Build the bar that leads from a match's report back to the site."""
    reader = _Reader(Translator(language))
    return reader.navigation(report_page(match), reader.transcript_link(match))


def _night_id(night: Night) -> str:
    return f"{night.file_name.removesuffix(record.SUFFIX)}-{fingerprint(night.opened.club)[:8]}"


def _night_page(night: Night) -> str:
    return f"night-{_night_id(night)}.html"


def _member_page(key: bytes) -> str:
    return f"member-{fingerprint(key)}.html"


@dataclass(frozen=True)
class _Reader:
    """A `_Reader` is one language, and the way from a page in it to the site's other files."""

    tr: Translator
    is_at_the_top: bool = False

    def address(self, path: str) -> str:
        return path if self.is_at_the_top else f"../{path}"

    def link(self, page: str, *children: Child) -> Element:
        return tag("a", *children, href=self.address(f"{self.tr.language}/{page}"))

    def file_link(self, name: str, label: str) -> Element:
        return tag("a", label, href=self.address(f"{FILES}/{name}"), download="")

    def transcript_link(self, match: bytes) -> Element:
        return self.file_link(transcript_file(match), self.tr("Transcript"))

    def match_links(self, match: bytes) -> Element:
        report = self.link(report_page(match), self.tr("Report"))
        return tag("span.links", report, self.transcript_link(match))

    def navigation(self, page: str, *more: Child) -> Element:
        others = (
            tag("a.language", _LANGUAGE_NAMES[each], href=self.address(f"{each}/{page}"), lang=each)
            for each in LANGUAGES
            if each != self.tr.language
        )
        ways = self.link(_SEASON, self.tr("Season")), self.link(_MATCHES, self.tr("All matches"))
        return tag("nav", *ways, *more, *others)


class SitePages:
    """`SitePages` renders every page of a site but the reports."""

    def __init__(self, season: Season, matches: Sequence[Dated]) -> None:
        """`matches` are those that the site has files of, in order of time."""
        self._season, self._members = season, season.members
        self._matches = [each for each in reversed(matches) if each[1].has_an_outcome]
        self._published = {played.match for _, played in matches}
        self._rows = {row.tally.key: row for row in season.league.rows}
        self._command, self._app = _command_for(season), app_address(season.home)
        self._matches_of: dict[bytes, list[Dated]] = defaultdict(list)
        self._nights_of: dict[bytes, list[tuple[RankedNight, Ranked]]] = defaultdict(list)
        for dated in self._matches:
            for person in dated[1].seats_by_person(self._members):
                self._matches_of[person].append(dated)
        for night in reversed(season.nights):
            for ranked in night.ranking.rows:
                self._nights_of[self._members.key_of(ranked.key)].append((night, ranked))

    def front_page(self, language: str) -> str:
        return self._season_page(_Reader(Translator(language), is_at_the_top=True))

    def in_language(self, language: str) -> Iterator[tuple[str, str]]:
        """Yield each page's file name, and its text."""
        reader = _Reader(Translator(language))
        title, listed = reader.tr("All matches"), self._match_list(self._matches, reader)
        yield _SEASON, self._season_page(reader)
        yield _MATCHES, self._page(_MATCHES, title, [self._header(title, reader), listed], reader)
        for night in self._season.nights:
            yield _night_page(night.night), self._night_page(night, reader)
        for place, row in self._season.league.placed:
            yield _member_page(row.tally.key), self._member_page(place, row, reader)

    # The season.

    def _season_page(self, reader: _Reader) -> str:
        tr, season, league = reader.tr, self._season, self._season.league
        said = [*league_words.scope(season.scope, tr), *map(tr, league_words.summary(league))]
        title = self._club_name or tr("Standings")
        header = tag("header", tag("p.kicker", tr("Season")), tag("h1", tag("bdi", title)))
        header.append(tag("p", " ".join(said) if league.rows else tr(league_words.NOTHING)))
        table = league_table(league, tr, lambda row: self._member(row.tally.key, "", reader))
        nights = [self._night_row(night, reader) for night in reversed(season.nights)]
        latest = self._match_list(self._matches[:_LATEST_MATCHES], reader)
        everything = tag("p", reader.link(_MATCHES, tr("All matches")))
        body = [
            header,
            section(tr("Club nights"), tag("ul.rows", *nights)) if nights else None,
            section(tr("Standings"), table, _note(tr(league_words.HOW_RATED)))
            if self._rows
            else None,
            ratings_section(league, tr),
            section(tr("Latest matches"), latest, everything) if self._matches else None,
        ]
        return self._page(_SEASON, title, body, reader)

    def _night_row(self, night: RankedNight, reader: _Reader) -> Element:
        opened, tr = night.night.opened, reader.tr
        when = reader.link(_night_page(night.night), day(opened.started))
        about = tag("span", when, tag("small", league_words.about_night(night, tr)))
        return tag("li", about, self._champions(night, reader))

    def _champions(self, night: RankedNight, reader: _Reader) -> Element:
        names = [self._member(row.key, row.name, reader) for row in night.ranking.champions]
        if not names:
            return tag("span.note", reader.tr(league_words.NO_CHAMPION))
        crown = tag("span.crown", "♛", role="img", aria_label=reader.tr("Champion"))
        return tag("span.champions", crown, *names)

    # A night.

    def _night_page(self, ranked: RankedNight, reader: _Reader) -> str:
        tr, (night, ranking) = reader.tr, ranked
        opened, title = night.opened, tr("Club night of {date}", date=day(night.opened.started))
        rules = rule_words.house_rules(opened.game, opened.options, (), tr)
        header = self._header(title, reader, visible(opened.name))
        header.append(tag("p.reason", self._champions(ranked, reader)))
        header.append(tag("p", ", ".join([league_words.about_night(ranked, tr), *rules])))
        header.extend(tag("p.warning", night_words.fault(each, tr)) for each in ranking.faults)
        changes = [tag("li", each) for each in night_words.overrides(night, tr)]
        signed = reader.file_link(night_file(night), tr("The night's signed record"))
        body = [
            header,
            section(tr("Ranking"), self._ranking(ranked, reader), _note(tr(night_words.RULES))),
            *(self._round(each, ranked, reader) for each in reversed(night.rounds)),
            section(tr("Changes to the pairing"), tag("ul.rows", *changes)) if changes else None,
            tag("p", signed),
        ]
        return self._page(_night_page(night), title, body, reader)

    def _ranking(self, ranked: RankedNight, reader: _Reader) -> Element:
        tr, has_final = reader.tr, any(row.final_place for row in ranked.ranking.rows)
        headings = ["#", tr("Name"), tr("Points"), tr("Opponents"), tr("Wins")]
        rows: Iterable[list[Child]] = (
            [
                str(row.place),
                self._member(row.key, row.name, reader),
                club_words.points(row.hundredths, tr),
                club_words.points(round(100 * row.opposition), tr),
                str(row.wins),
                *[str(row.final_place or "")] * has_final,
            ]
            for row in ranked.ranking.rows
        )
        return _table("league.night", [*headings, *[tr("Final")] * has_final], rows)

    def _round(self, played: Round, ranked: RankedNight, reader: _Reader) -> Element:
        tr, night = reader.tr, ranked.night
        tables = [
            self._deal(deal, played.is_final, ranked, reader)
            for _, table in sorted(played.tables.items())
            for deal in table.deals
        ]
        byes = ", ".join(visible(night.entrants[key].name) for key in played.byes)
        sat_out = _note(tr("With a bye: {names}", names=byes)) if byes else None
        return section(night_words.round_title(played, tr), tag("ul.matches", *tables), sat_out)

    def _deal(self, deal: Deal, is_final: bool, ranked: RankedNight, reader: _Reader) -> Element:
        tr, played = reader.tr, ranked.ranking.results.get(deal)
        title = tag("strong", tr("Table {n}", n=deal.table))
        links = reader.match_links(deal.match) if deal.match in self._published else None
        if played is None or played.places is None:
            names = (tag("li", self._entrant(key, ranked.night, reader)) for key in deal.keys)
            seats, note = tag("ol.places", *names), _note(tr("This deal does not count."))
            return tag("li.uncounted", tag("p.about", title, links), seats, note)
        points = [] if is_final else points_for(played.places, played.teams)
        gained = ["+" + club_words.points(round(100 * each), tr) for each in points]
        return tag("li", tag("p.about", title, links), self._places(played, reader, gained))

    def _entrant(self, key: bytes, night: Night, reader: _Reader) -> Element:
        return self._member(key, night.entrants[key].name, reader)

    # A member.

    def _member_page(self, place: int, row: Row, reader: _Reader) -> str:
        tr, key, name = reader.tr, row.tally.key, _shown(row.tally.name, reader)
        figures = [
            (tr("Place"), place),
            (tr("Rating"), row.rating),
            (tr("Played"), row.tally.matches),
            (tr("Lost"), row.tally.losses),
            *[(tr("Forfeits"), row.tally.forfeits)] * bool(row.tally.forfeits),
        ]
        header = self._header(name, reader)
        header.append(tag("dl", *(tag("div", tag("dt", a), tag("dd", str(b))) for a, b in figures)))
        if marks := league_words.marks(row, tr):
            header.append(tag("p.warning", marks))
        nights: list[list[Child]] = [
            [
                reader.link(_night_page(night.night), day(night.night.opened.started)),
                tr("{place} of {n}", place=ranked.place, n=len(night.ranking.rows)),
                club_words.points(ranked.hundredths, tr),
            ]
            for night, ranked in self._nights_of[key]
        ]
        by_night = _table("tally", [tr("Night"), tr("Place"), tr("Points")], nights)
        keys = (tag("li", tag("code", fingerprint(each))) for each in (key, *row.earlier_keys))
        body = [
            header,
            section(tr("Rating over time"), rating_chart([row], tr)) if row.over_time else None,
            self._head_to_head(key, reader),
            section(tr("Club nights"), by_night) if nights else None,
            section(tr("Matches played"), self._match_list(self._matches_of[key], reader, key)),
            section(tr("Keys"), tag("ul", *keys)),
        ]
        return self._page(_member_page(key), name, body, reader)

    def _head_to_head(self, key: bytes, reader: _Reader) -> Element | None:
        tr, matches = reader.tr, (played for _, played in self._matches_of[key])
        meetings = meetings_of(key, matches, self._members)
        columns = 4 if any(each.as_partners for each in meetings.values()) else 3
        headings = [tr("Ahead"), tr("Behind"), tr("Tied"), tr("Partners")][:columns]
        rows: list[list[Child]] = [
            [
                self._member(other, "", reader),
                *map(str, [met.ahead, met.behind, met.level, met.as_partners][:columns]),
            ]
            for other, met in sorted(meetings.items(), key=lambda each: (-each[1].total, each[0]))
        ]
        table = _table("tally", [tr("Against"), *headings], rows)
        how = _note(tr("This counts who finished ahead of whom, in each match that both played."))
        return section(tr("Head to head"), table, how) if rows else None

    # What several pages have.

    def _match_list(self, matches: Iterable[Dated], reader: _Reader, own: bytes = b"") -> Element:
        def listed(started: float, played: Played) -> Element:
            title = tag("strong", rule_words.title(played.game, reader.tr))
            when = tag("small", moment(started))
            about = tag("p.about", tag("span", title, when), reader.match_links(played.match))
            return tag("li", about, self._places(played, reader, own=own))

        return tag("ul.matches", *(listed(*each) for each in matches))

    def _places(
        self, played: Played, reader: _Reader, points: Sequence[str] = (), own: bytes = b""
    ) -> Element:
        places, lines = played.places, []
        for seat in sorted(range(len(played.keys)), key=lambda seat: places[seat] if places else 0):
            # A seat that signed nothing is only a name that the host wrote down.
            key = played.keys[seat] if seat in played.signers else b""
            mark = league_words.seat_mark(played, seat, reader.tr)
            lines.append(
                tag(
                    "li.own" if own and self._members.key_of(key) == own else "li",
                    tag("span.place", str(places[seat]) if places else "–"),
                    self._member(key, played.names[seat], reader),
                    tag("small", mark) if mark else None,
                    tag("span.points", points[seat]) if points else None,
                )
            )
        return tag("ol.places", *lines)

    def _member(self, key: bytes, name: str, reader: _Reader) -> Element:
        """Link to a key's person, under their latest name. `name` is for one who has no page."""
        if row := self._rows.get(self._members.key_of(key)):
            return reader.link(
                _member_page(row.tally.key), tag("bdi", _shown(row.tally.name, reader))
            )
        return tag("bdi", _shown(name, reader))

    @property
    def _club_name(self) -> str:
        nights = self._season.nights
        return visible(nights[-1].night.opened.name) if nights else ""

    def _header(self, title: str, reader: _Reader, kicker: str = "") -> Element:
        above = kicker or self._club_name or reader.tr("Season")
        return tag("header", tag("p.kicker", tag("bdi", above)), tag("h1", tag("bdi", title)))

    def _page(self, page: str, title: str, body: Iterable[Child], reader: _Reader) -> str:
        tr = reader.tr
        how = tr(
            "Anyone can edit a page, but not the signed files that it was made from. To count them "
            "again, run this in a copy of the site's folder:"
        )
        footer = tag("footer", tag("p", how), tag("p", tag("code", self._command)))
        if self._app:
            footer.append(
                tag("p", tag("a", tr("Or check a transcript in the app."), href=self._app))
            )
        parts = [reader.navigation(page), *body, footer]
        return document(title, tr.language, parts, classes=["site"], more_style="site.css")


def _command_for(season: Season) -> str:
    words, scope = ["p2pcards", "standings", "."], season.scope
    if scope.game:
        words += ["--game", scope.game]
    if scope.since is not None:
        words += ["--since", datetime.fromtimestamp(scope.since).astimezone().isoformat()]
    for old, new in season.joined_on_our_word():
        words += ["--link", f"{fingerprint(old)}={fingerprint(new)}"]
    return shlex.join(words)


def _table(kind: str, headings: Sequence[str], rows: Iterable[Sequence[Child]]) -> Element:
    head = tag("thead", tag("tr", *(tag("th", title, scope="col") for title in headings)))
    lines = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag(f"table.{kind}", head, tag("tbody", *lines))


def _shown(name: str, reader: _Reader) -> str:
    return visible(translated_name(unmarked(name), reader.tr))


def _note(text: str) -> Element:
    return tag("p.note", text)
