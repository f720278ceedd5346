import pytest

from shared.core.vocabulary import MailKind
from shared.db import tables
from tests.support.people import applications, forgotten_timers
from tests.support.site import body

CSS = "<style>@media(max-width:9px){#id{color:red}}a{{b:c}}p{%x%}i{color:#fff}</style>"
LOGO = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def set_reminder(site, html, *options):
    return site.call("template set reminder --html", site.file(html, "mail.html"), *options)


@pytest.mark.parametrize("environment", ["local", "staging", "production"])
def test_css_an_image_and_a_cc_arrive_intact(site, inbox, google, environment):
    forgotten_timers(site, 1)
    html = CSS + '<img src="cid:logo.png"><p>Hi #{Model.Employee.Name} [#{Model.Link}]</p>'
    options = "--image", site.file(LOGO, "logo.png"), "--cc", "boss@example.com; hr@example.com"
    assert set_reminder(site, html, *options).exit_code == 0
    if environment != "local":
        site.become(environment, **(inbox if environment == "staging" else google).settings)
    site.run("run swipe-out")
    (mail,) = site.mails() + inbox.mails + google.mails
    assert body(mail).strip() == CSS + '<img src="cid:logo.png"><p>Hi Name p000 []</p>'
    assert body(mail, "plain").strip() == "Hi Name p000 []"
    assert mail["Cc"] == "boss@example.com, hr@example.com"
    (image,) = (part for part in mail.walk() if part["Content-ID"] == "<logo.png>")
    assert image.get_content() == LOGO


@pytest.mark.parametrize(
    "name",
    [
        "<b>Bo</b> & co",
        "#{Model.Link}",
        "Bo\r\nBcc: spy@example.com",
        'Bo" <spy@example.com>, "x',
        "=?utf-8?q?Bo=0ABcc?=",
        "அருண் Müller",
        "C:\\new ~2 100%(x)s",
    ],
)
def test_a_name_stays_text(site, name):
    forgotten_timers(site, 1)
    site.load_rows("employees", "id,name", [("p000", name)])
    site.run("template set reminder --subject", "For #{Model.Employee.Name}")
    site.run("run swipe-out")
    (mail,), one_line = site.mails(), " ".join(name.split())
    assert [(a.display_name, a.username) for a in mail["To"].addresses] == [(one_line, "p000")]
    assert (mail["Subject"], mail["Bcc"]) == (f"For {one_line}", None)
    assert f"Hello {one_line}," in " ".join(body(mail, "plain").split())


@pytest.mark.parametrize(
    ("html", "options", "cause"),
    [
        ("#{Model.Employee.Nmae}", (), "Nmae"),
        ("ok\n#{Model.Link", (), "line 2"),
        ("#{Model.__class__.__mro__}", (), "unsafe"),
        ('<img src="cid:lost.png">', (), "cid:lost.png"),
        ("Hi", ("--cc", "boss"), "Cc"),
        ("Hi", ("--cc", " ".join(f"{n}@x.in" for n in range(100))), "at most 99"),
    ],
)
def test_a_broken_template_is_refused(site, html, options, cause):
    result = set_reminder(site, html, *options)
    assert result.exit_code == 1 and cause in result.stderr
    assert site.sql(tables.templates.select()) == []


@pytest.mark.parametrize(
    ("html", "cure"),
    [
        ("#{Model.Gone}", "--reset"),
        ("#{% if Model.Employee.Id != 'E1' %}#{Model.Gone}#{% endif %}Hi", "--subject=Hello"),
    ],
)
def test_a_template_broken_by_sql_costs_an_incident_and_the_default_goes(site, html, cure):
    forgotten_timers(site, 2)
    site.sql(tables.templates.insert().values(name="reminder", subject="Hi", html=html))
    site.run("run swipe-out")
    assert [mail["Subject"] for mail in site.mails()] == ["Your work timer is still running"] * 2
    assert len(site.incidents()) == 1
    site.run("template set reminder", cure)
    assert site.incidents() == []


def test_an_environments_own_template_comes_first_until_it_is_reset(site):
    set_reminder(site, "For all")
    set_reminder(site, "For here: #{Model.Timer.Hours}", "--environment", "local")
    set_reminder(site, "For production", "--environment", "production")
    assert site.run("template preview reminder").strip() == "For here: 10 h 05 min"
    assert site.run("template list").count("reminder") == 4
    site.run("template set reminder --environment local --reset")
    assert site.run("template show reminder").strip() == "For all"


def test_what_show_prints_can_be_set_again(site):
    before = site.run("template preview digest")
    site.run("template set digest --html", site.file(site.run("template show digest")))
    assert site.run("template preview digest") == before


def test_a_digest_with_a_cc_carries_no_link_in_its_headers_either(site):
    site.at("2026-06-08T06:00Z")
    applications(site, "A")
    site.run("template set digest --cc coach@example.com")
    site.run("run follow-ups")
    (mail,) = site.mails()
    assert mail["List-Unsubscribe"] is None and "token" not in body(mail)


def test_each_edit_is_in_the_history_and_can_be_undone(site):
    def shown():
        return site.run("template preview reminder")

    seen, image = [shown()], '<img src="cid:logo.png">'
    for html, logo in ((image, LOGO), (image, LOGO[::-1]), ("No image", None)):
        options = ("--image", site.file(logo, "logo.png")) if logo else ()
        assert "undo" in set_reminder(site, html, "--by", "hr", *options).stdout
        seen.append(shown())
    assert "already" in set_reminder(site, "No image").stdout
    site.run("template set reminder --reset --by hr")
    assert len(set(seen)) == 4 and shown() == seen[0]
    assert site.export("history", "kind by") == ["templates,hr"] * 4
    for earlier in reversed(seen):
        site.run("undo last")
        assert shown() == earlier
    assert site.sql(tables.templates.select()) == []
    site.run("undo", site.export("history", "id")[-1])
    assert shown() == seen[1]


@pytest.mark.parametrize("name", ["sign-in", "board-link"])
@pytest.mark.parametrize(("option", "value"), [("--cc", "hr@example.com"), ("--html", None)])
def test_a_mail_that_is_sent_for_its_link_keeps_it_and_has_no_cc(site, name, option, value):
    assert "link" in site.refusal(f"template set {name} {option}", value or site.file("Hello"))


@pytest.mark.parametrize("name", MailKind)
def test_every_built_in_template_passes_its_own_check(site, name):
    assert "<h1>" in site.run(f"template preview {name}")
