"""Sixty ordinary inputs with their model-labelled values. It is Wednesday 10 March 2027, 15:20.

Where a text is fairly asked about, the readings are joined by "or".
"""

import pytest

from cogs.when.quiet_hours import hours_text, read_hours
from cogs.when.zones import WhichZone, read_zone
from locales import speaking
from tests.cogs.when.test_meanings import NOW, absences, rows, starts

INPUTS = """
en | starts | next Tuesday 8pm | 16.3. 20:00
en | starts | Sat 20th March, 7.30pm | 20.3. 19:30
en | starts | tomorrow night at 9 | 11.3. 21:00
en | starts | Sunday at half past 3 | 14.3. 03:30 or 14.3. 15:30
en | starts | in 45 mins | 10.3. 16:05
en | starts | Thursday 18 March 19:00 GMT | 18.3. 20:00
en | starts | this Friday @ 6:30 | 12.3. 06:30 or 12.3. 18:30
en | away | April 2nd to April 9th | 2.4.>10.4.
en | away | till the end of March | >31.3.
en | away | on holiday from the 20th until the 27th | 20.3.>28.3.
en | away | back on Tuesday morning | >16.3.
en | away | for the next two weeks | >24.3. 15:20
en | away | starting Friday for a week | 12.3.>19.3.
en | away | Thursday through Sunday | 11.3.>15.3.
en | away | over the weekend | 13.3.>15.3.
en | away | I'm away until next Monday | >15.3.
en | quiet | 11pm to 6:30am | 23:00–06:30
en | quiet | midnight till 8 | 00:00–08:00
en | zone | Pacific time | America/Los_Angeles
en | zone | New Zealand | Pacific/Auckland
de | starts | nächsten Dienstag um 19:30 Uhr | 16.3. 19:30
de | starts | Sonntagnachmittag um 3 | 14.3. 15:00
de | starts | heute Abend halb neun | 10.3. 20:30
de | starts | Sa, 20.03. 18 Uhr | 20.3. 18:00
de | starts | übermorgen um viertel nach sieben | 12.3. 07:15 or 12.3. 19:15
de | starts | in einer halben Stunde | 10.3. 15:50
de | starts | am 1. April um 20.15 Uhr | 1.4. 20:15
de | away | 22.03. - 26.03.2027 | 22.3.>27.3.
de | away | ab morgen bis Sonntag | 11.3.>15.3.
de | away | bis Mitte April | >15.4.
de | away | übers Wochenende | 13.3.>15.3.
de | away | ab dem 20. März | 20.3.>
de | away | die nächsten zehn Tage | >20.3. 15:20
de | away | bin bis Freitagmittag weg | >12.3. 12:00
de | away | vom 29. März bis zum 5. April | 29.3.>6.4.
de | away | bis inkl. 18.3. | >19.3.
de | quiet | 23 Uhr bis 6:30 Uhr | 23:00–06:30
de | quiet | zwischen 22 und 6 Uhr | 22:00–06:00
de | zone | Zürich | Europe/Zurich
de | zone | MEZ | Europe/Berlin
fr | starts | vendredi soir à 20h30 | 12.3. 20:30
fr | starts | samedi 20 mars à 14h | 20.3. 14:00
fr | starts | ce soir 21h | 10.3. 21:00
fr | starts | demain midi | 11.3. 12:00
fr | starts | mardi prochain vers 19h | 16.3. 19:00
fr | starts | le 27/03 à 18 h 30 | 27.3. 18:30
fr | starts | dimanche à trois heures de l'après-midi | 14.3. 15:00
fr | away | du 2 au 11 avril | 2.4.>12.4.
fr | away | jusqu'à la fin du mois | >31.3.
fr | away | ce week-end | 13.3.>15.3.
fr | away | à partir de demain pour 5 jours | 11.3.>16.3.
fr | away | de retour le 22 | >22.3.
fr | away | de vendredi à lundi | 12.3.>16.3.
fr | away | pendant trois semaines | >31.3. 15:20
fr | away | toute la semaine prochaine | 15.3.>22.3.
fr | away | jusqu'au 19 mars inclus | >20.3.
fr | quiet | de 23h à 7h | 23:00–07:00
fr | quiet | entre 22h30 et 6h | 22:30–06:00
fr | zone | heure de Paris | Europe/Paris
fr | zone | Belgique | Europe/Brussels
"""


def quiet(text):
    return " or ".join(map(hours_text, read_hours(text)))


def zone(text):
    try:
        return read_zone(text, int(NOW.timestamp()))
    except WhichZone as question:
        return f"which of {question.zones}"


READERS = {"starts": starts, "away": absences, "quiet": quiet, "zone": zone}


@pytest.mark.parametrize(("code", "option", "text", "meant"), rows(INPUTS))
def test_an_ordinary_input(code, option, text, meant):
    with speaking(code):
        assert READERS[option](text) == meant
