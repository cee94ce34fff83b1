"""The files that `app` writes, and the folder that it writes them in."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from urllib.parse import urljoin

import pytest

from p2pcards.errors import BadInput
from p2pcards.server.app_site import hash_of, write_site
from tests import plugins
from tests.app.support import site, version_of
from tests.support import ROOT, p2pcards


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def small_site(version):
    files = {f"{version}/engine.bundle": b"engine", "index.html": version.encode()}
    files |= {"manifest.json": b"{}", "icons/192.png": b"icon"}
    lines = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    return files | {"files.txt": "".join(lines).encode()}


def test_the_hash_covers_every_file_as_sha256sum_would():
    files = dict(site())
    listing = files.pop("files.txt")
    assert hash_of(site()) == hashlib.sha256(listing).hexdigest()
    assert {line[66:]: line[:64] for line in listing.decode().splitlines()} == {
        name: hashlib.sha256(content).hexdigest() for name, content in files.items()
    }


def test_the_page_and_the_manifest_name_only_files_of_the_site_and_by_relative_paths():
    page, manifest = site()["index.html"].decode(), json.loads(site()["manifest.json"])
    folder = "https://host.invalid/some/folder/"
    base, *linked = re.findall(r'(?:href|src)="(.*?)"', page)
    assert base == f"{version_of(site())}/" and "default-src 'none'" in page
    named = [urljoin(folder + base, each) for each in linked]
    named += [urljoin(folder, icon["src"]) for icon in manifest["icons"]]
    assert {name.removeprefix(folder) for name in named} <= site().keys()
    assert manifest["start_url"] == manifest["scope"] == "./"
    for icon in manifest["icons"]:
        size = site()[icon["src"]][16:24]
        assert icon["sizes"] == f"{int.from_bytes(size[:4])}x{int.from_bytes(size[4:])}"


def test_a_new_build_replaces_only_the_files_of_the_last(tmp_path):
    write_site(small_site("aaaa"), tmp_path)
    theirs = {"CNAME": b"theirs", "icons/club.png": b"theirs"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write_site(small_site("bbbb"), tmp_path)
    assert files_in(tmp_path) == small_site("bbbb") | theirs
    assert not (tmp_path / "aaaa").exists()


@pytest.mark.parametrize("is_over_ours", [False, True])
@pytest.mark.parametrize("name", ["index.html", "index.md", "manifest.json", "icons/192.png"])
def test_another_site_is_left_untouched(name, is_over_ours, tmp_path):
    if is_over_ours:
        write_site(small_site("aaaa"), tmp_path)
    (tmp_path / "icons").mkdir(exist_ok=True)
    (tmp_path / name).write_text("theirs")
    before = files_in(tmp_path)
    with pytest.raises(BadInput, match=f"another site, with its own {name}"):
        write_site(small_site("bbbb"), tmp_path)
    assert files_in(tmp_path) == before


def test_a_listing_can_have_nothing_outside_its_folder_deleted(tmp_path):
    (tmp_path / "precious").write_bytes(b"engine")
    write_site(small_site("aaaa"), folder := tmp_path / "site")
    with (folder / "files.txt").open("a") as listing:
        listing.write(f"{hashlib.sha256(b'engine').hexdigest()}  ../precious\n")
    write_site(small_site("bbbb"), folder)
    assert (tmp_path / "precious").exists()


def test_it_takes_the_place_of_the_checker_of_1_1(tmp_path):
    (tmp_path / "index.html").write_text('<script type="module" src="checker/main.js"></script>')
    (tmp_path / "engine.bundle").touch()
    write_site(small_site("aaaa"), tmp_path)
    assert (tmp_path / "index.html").read_text() == "aaaa"


@pytest.mark.long
def test_a_checkout_and_a_wheel_build_the_same_bytes_unless_a_plug_in_is_installed(tmp_path):
    checkout, installed = tmp_path / "a checkout", tmp_path / "installed"
    shutil.copytree(ROOT / "p2pcards", checkout / "p2pcards", copy_function=shutil.copy)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=checkout)
    zipfile.ZipFile(next(checkout.glob("dist/*.whl"))).extractall(installed)
    for path in installed.rglob("*"):
        os.utime(path, (10**9, 10**9))

    def built(command, source, umask, **env):
        out, shell = tmp_path / f"site {umask}", ["sh", "-c", f'umask {umask}; exec "$@"', "sh"]
        done = p2pcards(command, "--out", out, cwd=source, env=env, prefix=shell)
        files = files_in(out)
        assert hash_of(files) in done.stdout
        return files, done.stdout

    first, _ = built("app", checkout, "022", PYTHONHASHSEED="1", TZ="UTC")
    second, _ = built("checker", installed, "077", PYTHONHASHSEED="2", TZ="Asia/Tokyo", LC_ALL="C")
    assert first.keys() == second.keys() and first == second
    plugins.install(tmp_path / "plug-ins")
    third, said = built("app", checkout, "002", **plugins.environment(tmp_path / "plug-ins"))
    assert hash_of(third) != hash_of(first) and "its hash depends on them: misere" in said
