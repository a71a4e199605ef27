"""What starts and absences mean. It is Wednesday 10 March 2027, 15:20."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.when.date_ranges import read_absence
from cogs.when.moments import read_start
from locales import speaking
from rules.contract import Refusal

NOW = datetime(2027, 3, 10, 15, 20, tzinfo=ZoneInfo("Europe/Berlin"))


def written(moment):
    if moment is None:
        return ""
    return f"{moment.day}.{moment.month}. {moment:%H:%M}".removesuffix(" 00:00")


def starts(text):
    return " or ".join(written(at) for at, _ends in sorted(read_start(text, NOW)))


def absences(text):
    return " or ".join(f"{written(a)}>{written(b)}" for a, b in read_absence(text, NOW))


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


STARTS = """
en | Saturday at 7:30 | 13.3. 07:30 or 13.3. 19:30
en | Saturday at 7 o'clock | 13.3. 07:00 or 13.3. 19:00
en | friday at seven | 12.3. 07:00 or 12.3. 19:00
de | Freitag um 7 Uhr | 12.3. 07:00 or 12.3. 19:00
fr | samedi 8h | 13.3. 08:00 or 13.3. 20:00
en | at 8 | 10.3. 20:00 or 11.3. 08:00
en | today at 3:45 | 10.3. 15:45
en | Saturday 07:30 | 13.3. 07:30
en | Saturday 730pm | 13.3. 19:30
en | friday 8 in the evening | 12.3. 20:00
en | 8 tonight | 10.3. 20:00
en | eight this evening | 10.3. 20:00
en | 9 in the morning | 11.3. 09:00
en | 8 tomorrow | 11.3. 08:00 or 11.3. 20:00
en | March 12 evening | 12.3. 18:00
de | 8 heute Abend | 10.3. 20:00
de | morgen 1830 | 11.3. 18:30
en | 13 March 1930 | 13.3. 19:30
de | Samstag um halb acht | 13.3. 07:30 or 13.3. 19:30
de | Samstagabend um halb acht | 13.3. 19:30
de | morgen um halb eins | 11.3. 12:30
en | tonight at half past seven | 10.3. 19:30
en | tomorrow quarter to 8 pm | 11.3. 19:45
fr | demain à huit heures et demie du soir | 11.3. 20:30
de | Freitagabend 20 Uhr | 12.3. 20:00
fr | dimanche 21 à 15h | 21.3. 15:00
de | Freitag ab 19 Uhr | 12.3. 19:00
en | Friday next week 7pm | 19.3. 19:00
en | this weekend at 3pm | 13.3. 15:00 or 14.3. 15:00
"""
ABSENCES = """
en | from monday | 15.3.>
en | monday onwards | 15.3.>
de | ab Montag | 15.3.>
fr | à partir de lundi | 15.3.>
fr | samedi à 19h | >13.3. 19:00
fr | du lundi 14h au mardi 18h | 15.3. 14:00>16.3. 18:00
fr | du 15 mars | 15.3.>
fr | à partir du 15 | 15.3.>
fr | à partir du 15 à 14h | 15.3. 14:00>
fr | à compter du 15 pour 3 jours | 15.3.>18.3.
fr | jusqu'au 15 | >15.3.
fr | jusqu'au 15 inclus | >16.3.
de | vom 15 | 15.3.>
en | until 8 tonight | >10.3. 20:00
de | ab Montag wieder da | >15.3.
en | March 15-19 | 15.3.>20.3.
en | 15-19 April | 15.4.>20.4.
en | 30 - 2 May | 30.4.>3.5.
en | May 30-2 | 30.5.>3.6.
en | March 8-12 | >13.3.
en | between the 15th and the 19th | 15.3.>20.3.
de | vom 15. bis 19.3. | 15.3.>20.3.
de | 15.3.-19.3. | 15.3.>20.3.
fr | du 15 au 19 mars | 15.3.>20.3.
fr | du lundi 15 au vendredi 19 mars | 15.3.>20.3.
en | fri-mon | 12.3.>16.3.
en | wednesday to friday | >13.3. or 17.3.>20.3.
en | from monday, back friday | 15.3.>19.3.
en | from monday for 3 days | 15.3.>18.3.
en | a week from monday | 15.3.>22.3. or >22.3.
en | from now until friday | >12.3.
en | sat 09:00-12:00 | 13.3. 09:00>13.3. 12:00
en | this weekend | 13.3.>15.3.
en | until the weekend | >13.3.
en | next weekend | 13.3.>15.3. or 20.3.>22.3.
en | next week | 15.3.>22.3. or >15.3.
en | away tomorrow | 11.3.>12.3. or >11.3.
en | away in 3 days | 13.3. 15:20> or >13.3. 15:20
de | ab 15. für 2 Wochen | 15.3.>29.3.
de | die ganze Woche | >15.3.
en | one week from today | >17.3. 15:20
en | today | >11.3.
en | until today 18:00 | >10.3. 18:00
en | rest of the week | >15.3.
de | bis einschließlich Sonntag | >15.3.
en | through sunday | >15.3.
fr | jusqu’à dimanche inclus | >15.3.
en | back after the weekend | >15.3.
de | Dienstag nächster Woche | >16.3.
fr | jeudi de la semaine prochaine | >18.3.
de | übernächsten Montag | >22.3.
en | end of the month | >31.3.
de | bis Ende März | >31.3.
fr | début avril | >1.4.
en | mid-April | >15.4.
en | end of next week | >19.3. or >21.3.
en | a couple of weeks | >24.3. 15:20
de | anderthalb Wochen | >21.3. 03:20
fr | quinze jours | >25.3. 15:20
en | the next 3 days | >13.3. 15:20
en | monday at 9 | >15.3. 09:00
en | sunday at 6 | >14.3. 06:00 or >14.3. 18:00
"""


@pytest.mark.parametrize(("code", "text", "meant"), rows(STARTS))
def test_starts(code, text, meant):
    with speaking(code):
        assert starts(text) == meant


@pytest.mark.parametrize(("code", "text", "meant"), rows(ABSENCES))
def test_absences(code, text, meant):
    with speaking(code):
        assert absences(text) == meant


@pytest.mark.parametrize("text", ["until friday 19:00", "after monday", "friday 19:00-22:00"])
def test_an_end_is_no_start(text):
    with pytest.raises(Refusal):
        starts(text)


@pytest.mark.parametrize("text", ["monday and friday", "2-3 weeks", "after April", "from", "week"])
def test_absences_that_are_refused(text):
    with pytest.raises(Refusal):
        absences(text)


def test_an_unknown_word_is_quoted_as_it_was_typed():
    with speaking("de"), pytest.raises(Refusal, match="Frühestens"):
        absences("Frühestens Montag")
