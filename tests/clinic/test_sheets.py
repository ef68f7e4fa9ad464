"""Word sheets as therapists write them. In what is expected, | parts the prompts and / gives a twin."""

import io
import shutil
import subprocess
import tracemalloc
from contextlib import suppress
from datetime import date, time

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roarbit.clinic.words.cells import is_prose
from roarbit.clinic.words.headings import Role
from roarbit.clinic.words.ipa import to_ipa, typed_pronunciation
from roarbit.clinic.words.reading import LIMITS, Choices, read_words
from roarbit.errors import UserError
from roarbit.tables import tables_of_bytes


def read(saved, sound="r", **choices):
    data = saved.encode() if isinstance(saved, str) else saved
    return read_words(tables_of_bytes(data, LIMITS, is_prose), sound, Choices(**choices))


def shown(reading):
    return "|".join(
        "/".join([prompt.text, *(twin.text for twin in prompt.twins if id_ in reading.paired)])
        for id_, prompt in reading.found.items()
    )


def doubts(reading):
    return [each.doubt for each in (*reading.doubtful_rows, *reading.doubtful_columns)]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for at, rows in enumerate(sheets):
        sheet = book.create_sheet() if at else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


THREE_WORDS = [
    "ring\nred\nrabbit",
    "Word\r\nRING\r\n\r\nRed\r\nrabbit\r\n",
    "Ring\nRed\nRabbit",
    "ring, red, rabbit",
    "Ring, red, and rabbit",
    "ring; red; rabbit",
    "ring | red | rabbit",
    "ring,\nred,\nrabbit,",
    "1. ring\n2) red\n(3) rabbit",
    "1 ring\n2 red\n3 rabbit",
    "1,ring\n2,red\n3,rabbit",
    "a) ring\nb) red\nc) rabbit",
    "\u2022 ring\n- red\n\u2610 rabbit \u2713",
    "ring ___ ___\nred x5\nrabbit (2 syllables)",
    "\U0001f48d ring\n\u2764\ufe0f red\nrabbit \U0001f407",
    '"ring"\n\u201cred\u201d\n**rabbit**',
    "sep=;\nword;x\nring;\nred;\nrabbit;",
    "Mia's practice words for March\n\nWord;Notes\nring;hard\nred;\nrabbit;great\n",
    "Ryan Rivera\nInitial R\nring\nred\nrabbit",
    "Speech homework\nName: Ryan\nDate: __\nSay each word 5 times.\nring\nred\nrabbit\nSignature: __",
    "Student:,Ryan\nDate:,3/4/2027\n\n#,Word,Try 1,Try 2\n1,ring,+,-\n2,red,+,+\n3,rabbit,-,+\nTotal,,2,2",
    "Ryan,3rd grade\nWord,Position,Cue\nring,initial,verbal\nred,initial,mirror\nrabbit,initial,verbal",
    "Exported from my spreadsheet\nword\nring\nred\nrabbit",
    "rocket unit\nword,notes\nring,\nred,\nrabbit,hard",
    "Ring\nred\nrabbit",
    "Word, IPA, Notes\nring, r\u026a\u014b, hard\nred, , \nrabbit, ",
    "Position,Target word\nprevocalic,ring\n,red\n,rabbit",
    "Word,Definition\nring,worn on a finger\nred,a color\nrabbit,a furry creature",
    "Word,Picture\nring,ring.png\nred,red.png\nrabbit,rabbit.png",
    "Word,Who\nring,Ryan\nred,Ryan\nrabbit,Ryan",
    "ring,initial,1\nred,initial,1\nrabbit,initial,2",
    "ring,ok\nred,good\nrabbit,needs a cue",
    "ring - worn on a finger\nred - a warm color\nrabbit - a furry creature",
    "| Word | Notes |\n|---|---|\n| ring | |\n| red | fair |\n| rabbit | |",
    "## /r/ words\nring\nred\nrabbit\n\nNotes:\nRyan tires after ten trials\nPage 1 of 1",
    "#separator:tab\n#html:true\n<b>ring</b>\tworn on a finger\tjewelry\nred&nbsp;\ta color\nrabbit\ta pet",
    "Word,Level\nring,1\nred,1\nWord,Level\nrabbit,2",
    "R words\nring\nred\nrabbit\n\u00a9 2026 Bright Therapy\nwww.example.org/r-words",
    "word\nring\nred\nrabbit".encode("utf-16"),
    workbook([["R words, week 3"], [], ["Word", "Position"], ["ring", "initial"], ["red"], ["rabbit"]]),
    workbook([[], [None, date(2027, 3, 4), "ring", 0.8], [None, None, "red"]], [["Words"], ["rabbit"]]),
]
SHEETS = [
    *((saved, "ring|red|rabbit") for saved in THREE_WORDS),
    # sections
    ("Initial R\nrain\nMedial R\narrow\nFinal R\nstar\nR blends\ntree", "rain|arrow|star|tree"),
    (
        "rain\nMEDIAL\narrow\nfinal /r/\nstar\nr-blends\ntree\nPhrases\na red car",
        "rain|arrow|star|tree|a red car",
    ),
    ("AR\ncar\nstar\nAIR\nchair\nEAR\ndeer", "car|star|chair|deer"),
    ("ar\ncar\nor\ndoor\nair\nchair", "car|door|chair"),
    ("Ar\nCar\nOr\nDoor\nAir\nChair", "car|door|chair"),
    ("-er\nladder\n/ar/\ncar\nBR\nbread\n/kr/ blends\ncrab", "ladder|car|bread|crab"),
    ("Week 1 - farm\nhorse\nWeek 2 - forest\nbear", "horse|bear"),
    ("1 syllable\nrain\n2-syllable words\nrabbit\nThree syllables\nradio", "rain|rabbit|radio"),
    ("Stressed ER (as in bird)\nfur\nUnstressed er\nladder\nR-controlled vowels\ncar", "fur|ladder|car"),
    (
        "Initial: rain, red\nMedial: arrow\nFinal - car, star\nFarm: horse, barn",
        "rain|red|arrow|car|star|horse|barn",
    ),
    ("AR: car, star\nAIR: chair", "car|star|chair"),
    ("Word,Notes\nInitial R,\nrain,hard\nFinal R,\ncar,", "rain|car"),
    # a column or a row for each context
    ("Initial,Medial,Final\nrain,arrow,car\nred,,star", "rain|arrow|car|red|star"),
    ("br,gr,str,spr\nbrick,green,street,spring", "brick|green|street|spring"),
    ("AIR,EAR,IRE,RL\nchair,deer,fire,girl", "chair|deer|fire|girl"),
    ("/ar/,/or/,/\u025a/\ncar,door,ladder", "car|door|ladder"),
    ("Prevocalic R,Vocalic R,R Clusters\nrain,car,tree", "rain|car|tree"),
    ("Monday,Thursday,Friday\nrain,car,tree", "rain|car|tree"),
    ("animals,food\nrabbit,grape", "rabbit|grape"),
    ("Initial,rain,red\nMedial,arrow,carrot\nFinal,car,star", "rain|red|arrow|carrot|car|star"),
    ("AR,car,star\nOR,door,fork\nAIR,chair,hair", "car|star|door|fork|chair|hair"),
    (",Initial,Final\n1 syllable,rain,car\n2 syllables,rabbit,guitar", "rain|car|rabbit|guitar"),
    ("Initial,Final\nrain,car\n\nAR,OR,AIR\nstar,door,chair", "rain|car|star|door|chair"),
    ("Initial R,Final R\nrain,car\nR blends,star\ntree,door", "rain|car|star|tree|door"),
    ("Initial,,Final,\nWord,Notes,Word,Notes\nrain,hard,car,great", "rain|car"),
    ("Initial,+/-,Final,+/-\nrain,+,car,-\nred,-,star,+", "rain|car|red|star"),
    (
        "ER,AR,EAR\nInitial,Initial,Initial\nearth,arm,ear\nMedial,Medial,Medial\nbird,barn,beard",
        "earth|arm|ear|bird|barn|beard",
    ),
    ("/\u0251r/\ncar\n/a\u026ar/\nfire", "car|fire"),
    ("rain   red\nrope   run", "rain|red|rope|run"),
    ("1. rain 2. red 3. rock", "rain|red|rock"),
    # words that look like headings
    ("Sound,Position,Word\nr,initial,rain\nr,final,score\nr,final,air\nr,final,car", "rain|score|air|car"),
    ("Word,IPA\near,/\u026ar/\nair,/\u025br/\nred,/red/", "ear|air|red"),
    ("R2-D2\nracecar\nnarwhals", "R2-D2|racecar|narwhals"),
    ("picture,number,teacher\nrabbit,ladder,tiger", "picture|number|teacher|rabbit|ladder|tiger"),
    ("bird\nword\npair\nscore\ntarget\nstart", "bird|word|pair|score|target|start"),
    ("air\nchair\near\ndeer", "air|chair|ear|deer"),
    ("rrr\ngrr\nree\nrah", "rrr|grr|ree|rah"),
    ("the final race\nhard work\nfront door\nthree trees", "the final race|hard work|front door|three trees"),
    ("Word,Notes\nscore,x\npicture,\nparent,", "score|picture|parent"),
    ("wrist,list\nwrong,long", "wrist/list|wrong/long"),
    ("wrist\nlist\nrink\nlink", "wrist/list|rink/link"),
    ("Ryan rode to practice\nRita read three words", "Ryan rode to practice|Rita read three words"),
    ("Phrases\nmy first words\npractice the drums", "my first words|practice the drums"),
    # headings in her own words
    ("Client,JR\nClinician,Ms. Ortiz\nItem,Stimulus,Response\n1,rope,wope", "rope"),
    ("Vocalic /r/ - AR\nbarn\ner as in her\nbird", "barn|bird"),
    ("Easy,Harder,Hardest\nrug,carrot,squirrel", "rug|carrot|squirrel"),
    ("One syllable,Two syllables\nrug,rabbit", "rug|rabbit"),
    ("Words to practice,Notes for parents\nrug,great progress", "rug"),
    ("Tongue twisters\nRed lorry, yellow lorry.", "Red lorry, yellow lorry."),
    # pairs
    (
        "ring/wing\nwed / red\nrake - lake\nrock vs. lock\nrun-won\nride wide",
        "ring/wing|red/wed|rake/lake|rock/lock|run/won|ride/wide",
    ),
    ("ring,wing\nred,wed\nrabbit,", "ring/wing|red/wed|rabbit"),
    ("wing\tring\nwed\tred", "ring/wing|red/wed"),
    ("R,W\nring,wing\nrun,one", "ring/wing|run/one"),
    ("/w/,/r/,/l/\nwake,rake,lake\nwed,red,led", "rake/wake/lake|red/wed/led"),
    ("Word 1,Word 2,Word 1,Word 2\nring,wing,red,wed", "ring/wing|red/wed"),
    ("Target,Contrast\nring,wing\nrabbit,n/a", "ring/wing|rabbit"),
    ("Minimal pairs,Notes\nring/wing,hard\nred/wed,", "ring/wing|red/wed"),
    ("ring\nwing\nwed\nred", "ring/wing|red/wed"),
    ("ring (wing)", "ring/wing"),
    ("rake\nrake/lake", "rake/lake"),
    ("rake/wake/lake", "rake/wake/lake"),
    ("red bed\nx-ray", "red bed|x-ray"),
    # phrases and sentences
    ('Word,Phrase,Sentence,Pair\nrake,a red rake,"Rake it, Ron.",lake', "rake/lake|a red rake|Rake it, Ron."),
    ("rain,I like the rain.\nrope,Pull the rope!", "rain|I like the rain.|rope|Pull the rope!"),
    (
        "Word, Sentence\nrain, I like the rain.\nrope, Pull the rope!",
        "rain|I like the rain.|rope|Pull the rope!",
    ),
    ("Run, rabbit, run!\nRain, rain, go away.", "Run, rabbit, run!|Rain, rain, go away."),
    (
        "Sentences\nRon, my friend, rides a bike\nI ran; he rode.",
        "Ron, my friend, rides a bike|I ran; he rode.",
    ),
    ('Phrase\n"ready, set, go"\n"red, ripe cherry"', "ready, set, go|red, ripe cherry"),
    ('1. Rita ran home.\n2. "Run," said Ray.', 'Rita ran home.|"Run," said Ray.'),
    ("Word,Sentence\nrain,Rain, rain, go away.", "rain|Rain, rain, go away."),
    ("red car, green tree, rain", "red car|green tree|rain"),
    (
        "3 red cars\n1,000 rocks\n$3\nat 3:30\n1/2 a carrot\n3rd",
        "3 red cars|1,000 rocks|$3|at 3:30|1/2 a carrot|3rd",
    ),
    ("1 rat\n2 rats\n3 red rats", "1 rat|2 rats|3 red rats"),
    ("Word\n3\n4\n13", "3|4|13"),
    (workbook([["Word"], [time(3, 30)], [40]]), "3:30|40"),
    ("Read the book.\nRemember your red hat.", "Read the book.|Remember your red hat."),
    # names
    ("word,pronunciation\nRyan,R AY1 AH0 N\nrake,", "Ryan|rake"),
    (
        "rain,I like rain.\nRyan,Ryan runs.\nrope,Pull the rope!",
        "rain|I like rain.|Ryan|Ryan runs.|rope|Pull the rope!",
    ),
    ("Ryan\nRing\nFRIDAY\nMrs. Reed\nTHE RED CAR", "Ryan|ring|Friday|Mrs. Reed|the red car"),
    ("rain\nMark\nred\nrock", "rain|Mark|red|rock"),
    ("Names\nRyan\nRita", "Ryan|Rita"),
]


@pytest.mark.parametrize(("saved", "expected"), SHEETS, ids=range(len(SHEETS)))
def test_a_sheet_is_read_as_it_was_meant(saved, expected):
    reading = read(saved)
    assert (shown(reading), doubts(reading)) == (expected, [])
    assert [str(remark) for remark in reading.remarks if remark.is_word] == []


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("Initial K\nkey\nFinal /k/\nduck\nK blends\nclock\nSK\nskate", "key|duck|clock|skate"),
        ("K,T\nkey,tea\ncap,tap", "key/tea|cap/tap"),
        ("Word,Picture,Score\ncat,cat.png,3\npicture,,", "cat|picture"),
    ],
)
def test_a_sheet_for_another_sound_is_read_alike(saved, expected):
    assert shown(read(saved, "k")) == expected


def test_what_is_left_out_or_changed_has_its_line():
    reading = read(
        "R words\nWord,Notes\nRing,hard\ncat\nrabbti\nred (the color)\nring\nI see a ___ rock\n3 rats"
    )
    assert shown(reading) == "ring|red|3 rats"
    assert [str(remark) for remark in reading.remarks] == [
        'Line 1, "R words": It was taken for a heading.',
        'Line 2, "Word, Notes": It was taken for a heading.',
        'Column B ("Notes"), "hard": It was not read.',
        'Line 4, "cat": There is no r sound in "cat".',
        'Line 5, "rabbti": The spelling "rabbti" is not in the dictionary.',
        'Line 6, "red": It was read without (the color).',
        'Line 7, "ring": It is in the list already.',
        'Line 8, "I see a ___ rock": It has a blank. Write it out with each word.',
        'Line 9, "3 rats": It is said "three rats".',
        'Capitals, "Ring": Only names and sentences keep theirs.',
    ]
    assert reading.lost == 3


@pytest.mark.parametrize(
    ("saved", "choices", "expected"),
    [
        ("river,water that runs\nrobot,a metal helper", {"every_region": [Role.WORDS]}, "river|robot"),
        ("Ryan,rain\nRita,rope", {"every_region": [Role.SKIP, Role.WORDS]}, "rain|rope"),
        ("Word,Extra\nring,rope\nred,rain", {"roles": {"Line 1/1": Role.WORDS}}, "ring|rope|red|rain"),
        ("Ryan,Rita\nring,rope", {"headings": {"Line 1": False}}, "Ryan|Rita|ring|rope"),
        ("Ryan,Rita\nring,rope", {"headings": {"Line 1": True}}, "ring|rope"),
        ("Red Robin\nring\nrope\nrain", {"headings": {"Line 1": False}}, "Red Robin|ring|rope|rain"),
    ],
)
def test_a_sheet_that_can_be_read_two_ways_is_in_doubt_until_she_settles_it(saved, choices, expected):
    assert len(doubts(read(saved))) == 1
    settled = read(saved, **choices)
    assert (shown(settled), doubts(settled)) == (expected, [])


def test_a_homograph_gets_a_question_unless_the_sheet_answers_it():
    reading = read("Tear the paper.\na tear\nrecords\nread /r\u025bd/\nI read [red] it.\ncarrot")
    assert [(each.word, each.chosen) for each in reading.questions] == [
        ("tear", "T EH1 R"),
        ("tear", "T IH1 R"),
        ("records", "R EH1 K ER0 D Z"),
    ]
    assert [each.pronunciation for each in reading.prompts[3:5]] == ["R EH1 D", "AY1 | R EH1 D | IH1 T"]
    assert reading.prompts[0].picture != reading.prompts[1].picture
    answered = read("a tear", answers={reading.questions[1].key: "T EH1 R"})
    assert answered.prompts[0].pronunciation == "AH0 | T EH1 R"


def test_a_name_that_the_dictionary_lacks_is_asked_about():
    [question] = read("Zarbo's car").questions
    answered = read("Zarbo's car", answers={question.key: "z\u0251rboz"})
    assert answered.prompts[0].pronunciation == "Z AA1 R B OW0 Z | K AA1 R"


# ruff: noqa: RUF001
@pytest.mark.parametrize(
    ("text", "typed", "expected"),
    [
        ("rest", "/rest/", "R EH1 S T"),
        ("rake", "/rek/", "R EY1 K"),
        ("rake", "[ɹeɪk]", "R EY1 K"),
        ("girl", "gɜ˞l", "G ER1 L"),
        ("her", "hɜːr", "HH ER1"),
        ("her", "hɚ", "HH ER1"),
        ("dirt", "dərt", "D ER1 T"),
        ("purple", "ˈpɝpl̩", "P ER1 P AH0 L"),
        ("star", "stɑ:r", "S T AA1 R"),
        ("star", "stɑɚ", "S T AA1 R"),
        ("deer", "diɚ", "D IH1 R"),
        ("deer", "/dɪə(r)/", "D IH1 R"),
        ("four", "foɚ", "F AO1 R"),
        ("chair", "t͡ʃeɚ", "CH EH1 R"),
        ("fire", "faɪr", "F AY1 ER0"),
        ("water", "ˈwɑɾɚ", "W AO1 T ER0"),
        ("rabbit", "ˈræb.ɪt", "R AE1 B AH0 T"),
        ("giraffe", "dʒəræf", "JH ER0 AE1 F"),
        ("guitar", "gɪtɑr", "G IH0 T AA1 R"),
        ("permit", "ˈpɝmɪt", "P ER1 M IH2 T"),
        ("permit", "pɚˈmɪt", "P ER0 M IH1 T"),
        ("ring", "r ɪ ŋ", "R IH1 NG"),
        ("ring", "r ih ng", "R IH1 NG"),
        ("ring", "/rɪŋ/ or /riŋ/", "R IH1 NG"),
        ("a red car", "ə red kɑr", "AH0 | R EH1 D | K AA1 R"),
        ("Rhi", "ree", "R IY1"),
        ("Rubi", "ROO-bee", "R UW1 B IY0"),
        ("Zirbo", "zɪɚˈbo", "Z IH0 R B OW1"),
        ("Grerp", "grərp", "G R ER1 P"),
    ],
)
def test_a_pronunciation_is_read_in_any_usual_notation(text, typed, expected):
    assert typed_pronunciation(typed, text) == expected


def test_a_respelling_is_not_mistaken_for_ipa():
    with pytest.raises(UserError, match="not IPA"):
        typed_pronunciation("rooshee", "Rushi")


@pytest.mark.parametrize(
    "saved",
    [
        "read,/red/\nring,/rɪŋ/",
        "read,red\nring,rɪŋ\nrock,rɑk",
        "IPA,Word\nrɛd,read",
        "Word,Say it\nread,R EH1 D",
        "Word,IPA,Word,IPA\nread,rɛd,ring,rɪŋ",
        "read (rɛd), ring",
        "read, /rɛd/",
    ],
)
def test_a_pronunciation_goes_with_its_word(saved):
    reading = read(saved)
    assert (reading.prompts[0].pronunciation, reading.questions, reading.lost) == ("R EH1 D", [], 0)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "csv:Text - txt - csv (StarCalc):59,34,76"])
def test_a_sheet_saved_by_libreoffice_is_read(tmp_path, kind):
    rows = [["Ryan's homework"], [], ["#", "Word", "IPA", "Pair", "Sentence", "Date"]]
    rows += [[1, "read", "rɛd", "wed", "Ron, read it.", date(2027, 3, 4)], [2, '=LOWER("RAKE")'], [3, 30]]
    (tmp_path / "in.xlsx").write_bytes(workbook(rows))
    profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
    command = ["soffice", profile, "--convert-to", kind, "--outdir", tmp_path / "out", tmp_path / "in.xlsx"]
    subprocess.run(command, check=True, capture_output=True)
    [saved] = (tmp_path / "out").iterdir()
    reading = read(saved.read_bytes())
    assert (shown(reading), reading.prompts[0].pronunciation) == ("read/wed|Ron, read it.|rake|30", "R EH1 D")


def test_a_hidden_sheet_is_named_and_not_read():
    book, file = openpyxl.load_workbook(io.BytesIO(workbook([["ring"]], [["red"]]))), io.BytesIO()
    book.worksheets[1].sheet_state = "hidden"
    book.save(file)
    reading = read(file.getvalue())
    assert (shown(reading), reading.remarks[0].reason) == ("ring", "It is hidden, and was not read.")


@pytest.mark.parametrize(("text", "encoding"), [("蓟冷端渴", "utf-8"), ("zoëq", "utf-8"), ("zoëq", "cp1252")])
def test_letters_are_read_as_they_were_saved(text, encoding):
    assert read(f"ring\n{text}".encode(encoding)).remarks[0].text == text


def test_a_list_past_the_limits_is_refused():
    with pytest.raises(UserError, match="at most 5 MB"):
        read(b"ring\n" * 1_000_001)
    with pytest.raises(UserError, match="at most 10,000 cells"):
        read(b"ring\n" * 10_001)


MARKS = '/,,;\t"\n\n\n ()[]-:.é\0ˈ_|'
PIECES = st.sampled_from(
    ["ring", "wing", "Word", "IPA", "Pair", "AR", "read", "rɛd", "r", "3", "Name", "Zarq", *MARKS]
)
BOOK = workbook([["ring"], ["red"]])


@settings(max_examples=400, deadline=5000)
@given(
    st.binary()
    | st.lists(PIECES, max_size=60).map(lambda pieces: "".join(pieces).encode())
    | st.builds(
        lambda at, new: BOOK[:at] + new + BOOK[at + len(new) :], st.integers(0, len(BOOK)), st.binary()
    )
)
def test_any_bytes_give_playable_words_or_a_plain_refusal(data):
    tracemalloc.start()
    try:
        with suppress(UserError):
            assert all(prompt.contexts for prompt in read(data).prompts)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("rab-bit\nra\u00b7di\u00b7o\nr-r-red\n_r_ain\n(r)ope\nx-ray", "rabbit|radio|red|rain|rope|x-ray"),
        ("run ~ won\nrich vs. witch", "run/won|rich/witch"),
        ("I want a rabbit, a rat, and parrots", "I want a rabbit, a rat, and parrots"),
        (
            "Sentences\nRead each one 5 times.\nRyan can read every word.\nTry your red one.",
            "Ryan can read every word.|Try your red one.",
        ),
        (
            "#separator:tab\n#notetype column:1\n#deck column:2\n"
            "Basic\tR\t<b>r</b>accoon\ta mammal\nBasic\tR\triver\twater",
            "raccoon|river",
        ),
    ],
)
def test_marks_and_other_programs_columns_are_read_past(saved, expected):
    reading = read(saved)
    assert (shown(reading), doubts(reading)) == (expected, [])


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        ("Farm Animals\nrooster\nhorse\n\nTransportation\ntrain\ntruck", "rooster|horse|train|truck"),
        ("ANIMALS\nrabbit\nzebra\nFRUIT\ngrape\npear", "rabbit|zebra|grape|pear"),
        ("Animals\nrabbit\nzebra\nFruit\ngrape\npear", "rabbit|zebra|grape|pear"),
        ("Animals,Fruit,Colors\nrabbit,grape,green\nzebra,pear,brown", "rabbit|grape|green|zebra|pear|brown"),
        ("word,bird,girl\nfur,her,stir", "word|bird|girl|fur|her|stir"),
        ("Speech Practice\nRyan Smith\n3/4/2027\nrain\nred", "rain|red"),
        ("Mrs. Ray's class\nrain\nred\nrope", "rain|red|rope"),
        ("Right,Wrong\nring,wing\nred,wed", "ring/wing|red/wed"),
        ("Transportation\ntrain\ntruck\ncar", "train|truck|car"),
        ("Word,Target\nrut,Ra\nroll,Ro\nroost,Ru", "rut|roll|roost"),
    ],
)
def test_topics_and_codes_are_asked_about(saved, expected):
    reading = read(saved)
    assert shown(reading) == expected
    assert doubts(reading)


def test_headings_down_the_side_are_asked_about():
    assert doubts(read("Word,ring,red\nPair,wing,wed"))


def test_a_row_that_she_ticks_goes_and_the_columns_keep_their_meaning():
    sheet = "Word,Notes,Pair\nring,great,wing\nrope,from here on,\nred,hard,wed\nrock,try harder,"
    assert shown(read(sheet, headings={"Line 3": True})) == "ring/wing|red/wed|rock"


def test_a_shortcut_to_an_online_sheet_is_refused():
    with pytest.raises(UserError, match="a shortcut"):
        read('{"doc_id":"abc123","email":"someone@example.org"}')


def test_a_tab_for_another_sound_is_left_out():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, word in (("R", "rain"), ("S", "star")):
        book.create_sheet(name).append([word])
    book.save(file)
    assert [shown(read(file.getvalue(), sound)) for sound in "rs"] == ["rain", "star"]


@pytest.mark.parametrize("typed", ["RY-ker", "rayk", "rykeurr"])
def test_english_spelling_is_never_read_as_ipa(typed):
    with pytest.raises(UserError, match="is not IPA"):
        typed_pronunciation(typed, "Ryker")


def test_a_names_pronunciation_holds_in_its_sentence():
    name, sentence = read("Word,IPA,Sentence\nRylee,/ra\u026ali/,Rylee runs fast.").prompts
    assert sentence.pronunciation.startswith(name.pronunciation) and "AY1" in name.pronunciation


@pytest.mark.parametrize("phones", ["R IY0 AE1 N AH0 N", "R IY1 AE0 N AH0 N", "AH0 L IY1 N", "R OW0 Z AE1 N"])
def test_stress_comes_back_from_the_ipa_that_is_shown(phones):
    assert typed_pronunciation(to_ipa(phones), "Zzyzxq") == phones
