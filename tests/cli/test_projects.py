"""`kith project`, and listing and exporting with `kith history`."""

from tests.harness.filing import file


def test_a_project_is_added_listed_and_removed(kith, home, monkeypatch):
    monkeypatch.chdir(home.user)
    added = home.json("project", "add", "Home/garden", "--workspace", "garden", "--coding")
    assert (added["workspace"], added["coding"]) == (str(home.user / "garden"), True)
    assert home.run("project", "list").stdout.split() == [
        added["name"],
        added["workspace"],
        "coding",
    ]

    assert home.json("project", "remove", "home/GARDEN") == added
    assert "There is no project" in home.run("project", "remove", "Home/garden").stderr


def test_conversations_are_listed_and_exported_without_replacing_a_file(kith, home, tmp_path):
    roses = kith.ask("Roses").conversation
    kith.ask("Taxes")
    file(kith, roses, tags=["spring"])
    assert home.run("history", "list", "--tag=spring").stdout.split()[1:] == [
        roses,
        "Roses",
        "#spring",
    ]
    assert home.run("history", "export", roses).stdout.startswith("# Roses\n")

    home.json("history", "export", roses, "--out", tmp_path)
    [written] = tmp_path.glob("*-roses.md")
    assert "> Hello from the script." in written.read_text("utf-8")
    written.write_text("mine")
    assert "exists already" in home.run("history", "export", roses, "--out", written).stderr
    assert written.read_text() == "mine"
