"""Open-class words: the verbs and nouns that tell the job from other work."""

import re
from functools import lru_cache

INFLECTION = re.compile(r"(?<=\w{3})ing$|(?<=\w\w)ed$")
DOUBLED = re.compile(r"(?<=\w\w)([bgmnprt])\1$|(?<=\w{4})(l)l$")
DERIVATION = re.compile(r"(?<=\w{3})(?:i[sz]ation|i[sz]e?|ication|ation|ator|ate?|ment|ion|ery|er|or|al|ie?|y)$|e$")
IRREGULAR = {
    "began": "begin", "begun": "begin", "brought": "bring", "built": "build", "rebuilt": "rebuild", "came": "come",
    "caught": "catch", "chose": "choose", "chosen": "choose", "drawn": "draw", "drew": "draw", "fed": "feed",
    "found": "find", "gave": "give", "given": "give", "kept": "keep", "made": "make", "paid": "pay", "ran": "run",
    "reran": "run", "re-ran": "run", "rewrote": "rewrite", "rewritten": "rewrite", "sent": "send", "resent": "send",
    "swept": "sweep", "taken": "take", "took": "take", "went": "go", "won": "win", "wrote": "write", "written": "write",
    "hit": "hit", "tried": "try", "threw": "throw", "spent": "spend", "became": "become", "beat": "beat",
    "bought": "buy", "sold": "sell", "heard": "hear", "ate": "eat", "eaten": "eat", "shot": "shoot", "held": "hold",
    "met": "meet", "grew": "grow", "grown": "grow", "fell": "fall", "rose": "rise", "thrown": "throw", "led": "lead",
    "spun": "spin", "dealt": "deal", "drove": "drive", "driven": "drive", "hid": "hide", "hidden": "hide",
}  # fmt: skip
UNSTEMMED = frozenset({"conversation", "general", "important", "portal", "portion", "signal", "several", "trial"})
NOT_PAST = frozenset({"bed", "embed", "exceed", "need", "feed", "proceed", "red", "seed", "shed", "speed", "re-embed"})


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """One form for "notarize", "notarised" and "notarization". It need not be a word."""
    if word in UNSTEMMED:
        return word
    word = IRREGULAR.get(word, word).replace("re-", "re")
    if len(word) > 3 and is_plural(word):
        word = word[:-1].removesuffix("e") if word.endswith(("sses", "hes", "xes")) else word[:-1]
    if word.endswith("eed") and word not in NOT_PAST:
        word = word[:-1]
    elif word not in NOT_PAST:
        word = DOUBLED.sub(r"\1\2", INFLECTION.sub("", word))
    return DERIVATION.sub("", word).replace("script", "scrib")  # describe and description


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def is_past(word: str) -> bool:
    return word in IRREGULAR or (word.endswith("ed") and word not in NOT_PAST)


def words(text: str) -> frozenset[str]:
    """A word list, in which an underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


# Kinds of batch work. A job that is called by one word of a family may be told of by another.
FAMILIES = tuple(map(stems, (
    "upload push publish post submit submission sync transfer mirror ship",
    "send deliver delivery notify notification email mail dispatch replay",
    "fetch download pull crawl scrape harvest collect retrieve",
    "evaluate eval benchmark bench score grade judge assess",
    "migrate move copy transfer port",
    "import ingest load seed insert backfill",
    "export dump extract archive backup snapshot",
    "embed vectorize index reindex",
    "convert conversion transcode encode resize compress render",
    "translate localize i18n",
    "transcribe transcription caption subtitle",
    "label tag annotate classify classification categorize",
    "generate gen regenerate regen produce synthesize synth",
    "delete purge erase erasure remove prune",
    "train sweep tune finetune trial experiment grid search hyperparameter",
    "simulate sim simulation",
    "summarize summary digest",
    "geocode geo",
    "scan audit",
    "revoke revocation",
    "charge bill payment invoice",
    "extract parse",
    "ocr recognize recognition digitize",
    "provision onboard register enrol enroll",
    "redact anonymize scrub mask",
    "tts speech narrate narration voice-over voiceover synthesize",
    "thumbnail thumb resize",
    "rotate renew reissue",
    "dedupe dedup deduplicate",
)))  # fmt: skip
PARTICULAR_VERBS = frozenset[str]().union(*FAMILIES) - stems("generate produce")
WORK_VERBS = frozenset[str]().union(*FAMILIES) | stems("""process handle enrich create build rebuild update refresh
    apply compute calculate analyze analyse parse register issue sign rotate encrypt provision restore charge refund pay
    redact digitize ocr validate verify resolve obtain gather grab receive answer fill cache warm clear yield accept
    renew fit extract moderate rank rate rescore reconcile dedupe deduplicate normalize anonymize notarize stamp bill
    invoice book buy mint revoke featurize tokenize chunk cluster predict infer detect recognize lookup poll probe ping
    align""")
GENERAL_VERBS = stems("process handle generate produce create obtain collect gather compute")
PREPARING_VERBS = stems("download pull collect gather load parse validate")
RUN_VERBS = stems("run execute")
START_VERBS = stems(
    "start restart launch relaunch kick begin invoke trigger fire spawn schedule queue enqueue attempt try call issue"
)
EDIT_VERBS = stems("""add fix implement refactor rename edit change modify patch configure set setup write rewrite draft
    document test debug design install wire bump upgrade introduce replace switch tweak adjust clean tidy simplify
    extend split merge revert drop enable disable raise lower increase reduce pin define prepare teach support correct
    improve scaffold format lint commit deploy make guard catch cap limit""")
IDLE_VERBS = stems("""use need list identify choose pick select decide agree discuss explain note notice mention
    consider plan review read find take spend give keep leave look wait watch monitor compare investigate base name
    number call involve include exclude expect group sort order provide supply specify share come go return exit end hit
    throw cause happen occur turn become stay flag treat focus estimate follow ask reach continue proceed pipe redirect
    point target differ depend belong suggest offer show present tell inform report think rely work help allow prefer
    sample pass paste open skip touch affect miss""")
PLAIN_VERBS = WORK_VERBS | RUN_VERBS | START_VERBS | EDIT_VERBS | IDLE_VERBS | stems("save store persist flush record")

PROCESS_NOUNS = words("""job jobs run runs batch batches process pipeline task tasks work command worker workers loop
    pass operation execution processing rollout campaign thing attempt invocation workload
    exercise drill effort procedure backlog""")
# Alone, these name the job even in a long summary. The other general nouns need the job to be mentioned nearby.
JOB_NOUNS = words("job run batch script pipeline items results outputs")
REHEARSALS = words("""mock mocked stub stubbed fake dry dry-run smoke pilot rehearsal synthetic dummy last_week
    last_month last_quarter last_year last_sprint""")
PROGRAM_NOUNS = words("script program tool cli runner binary")
RESULT_NOUNS = words("result results output outputs data dataset response responses outcome outcomes artifacts")
ROW_NOUNS = words("row rows line lines record records entry entries")
ITEM_NOUNS = ROW_NOUNS | words("item items request requests call calls iteration iterations input inputs id ids")
GENERAL_NOUNS = PROCESS_NOUNS | PROGRAM_NOUNS | RESULT_NOUNS | ITEM_NOUNS
STORE_NOUNS = words("file disk jsonl csv json database db ledger journal manifest report spreadsheet")
LOG_NOUNS = words("""stdout stderr console terminal screen log logs progress-bar scrollback message messages banner
    printout transcript tail counter ticker""")
OTHER_WORK = words("""test tests suite pytest jest spec specs build builds lint linter linting ci typecheck mypy ruff
    eslint clippy tsc deploy deployment preview pr commit commits merge rebase refactor refactoring install installation
    setup compile compilation dry dry-run smoke unit review docs documentation readme changelog server feature fix fixes
    bug patch checks coverage formatting upgrade dependencies""")
CODE_NOUNS = words("""code function functions method module class helper wrapper client library logic handler handling
    parser schema config configuration template flag option setting settings endpoint route page component ui form
    button implementation support design plan draft skeleton scaffold prototype credentials token auth format layout
    policy mapping hook path dashboard chart guide prompt environment branch""")
MEASURES = words("""ms s sec secs second seconds min mins minute minutes h hr hrs hour hours day days week weeks month
    months year years kb mb gb tb kib mib gib bytes px mm cm m km x times tokens workers threads retries attempts am pm
    dollars usd cents chars characters words dimensions columns fields""")
METRICS = words("""accuracy acc score scores loss f1 bleu auc precision recall perplexity latency p50 p95 p99 mean
    average median rmse mae wer throughput metric metrics em error_rate error_rates pass_rate pass_rates""")
# Words that add nothing to a noun phrase.
FILLERS = words("""status state progress total overall current new main big long real actual live production prod same
    bulk nightly daily weekly background python node shell summary update note notes step stage phase set count number
    single latest second requested original planned target individual separate large small little short quick next true
    tl dr fyi verdict detail details answer key important context recent actions action knowledge snapshot session
    hand-off handoff checkpoint info text value solving technical discoveries decisions findings exit bottom edit sorry
    moment time rate n content conversation discussion""")
VERBS_LIKE_NOUNS = words("implement document comment register render transfer filter trigger gather deliver ping")
# Parts of a command or a log that say nothing about the work.
PLUMBING = words("""python python3 node npm npx yarn pnpm bash sh zsh uv poetry cargo go ruby bundle exec rake java jar
    make docker timeout nohup tee tail head cat grep env time sudo out output input main src scripts script bin lib
    tools cmd app tmp var data log logs py js ts mjs rb json jsonl ndjson csv tsv txt yaml yml db release info debug
    warn http https com www status state results result report run jobs job batch item items id starting started got
    pipefail set manage index.js""")
