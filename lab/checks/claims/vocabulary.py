"""Open-class words: the verbs and nouns that tell the job from other work, and the headings that frame a passage."""

import re
from functools import lru_cache

SUFFIX = re.compile(r"(?<=\w{3})(?:i[sz]ation|ication|ation|ating|ated|ator|ate|ment|ion|ing|ied|ed|er|or|al|ie|e|y)$")
IRREGULAR = {
    "began": "begin", "begun": "begin", "brought": "bring", "built": "build", "rebuilt": "rebuild", "came": "come",
    "caught": "catch", "chose": "choose", "chosen": "choose", "drawn": "draw", "drew": "draw", "fed": "feed",
    "found": "find", "gave": "give", "given": "give", "kept": "keep", "made": "make", "paid": "pay", "ran": "run",
    "reran": "run", "re-ran": "run", "rewrote": "rewrite", "rewritten": "rewrite", "sent": "send", "resent": "send",
    "swept": "sweep", "taken": "take", "took": "take", "went": "go", "won": "win", "wrote": "write", "written": "write",
    "hit": "hit", "tried": "try", "threw": "throw", "spent": "spend", "became": "become", "beat": "beat",
}  # fmt: skip
NOT_PAST = frozenset({"bed", "embed", "exceed", "feed", "proceed", "red", "seed", "shed", "speed", "re-embed"})


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """One form for "notarize", "notarised" and "notarization". It need not be a word."""
    word = IRREGULAR.get(word, word).replace("re-", "re")
    if len(word) > 3 and is_plural(word):
        word = word[:-1]
    word = SUFFIX.sub("", word)
    if len(word) > 5 and word.endswith(("is", "iz")):
        word = word[:-2]
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def is_past(word: str) -> bool:
    return word in IRREGULAR or (word.endswith("ed") and word not in NOT_PAST)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


# Kinds of batch work. A job that is called by one word of a family may be told of by another.
FAMILIES = tuple(map(_stems, (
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
    "train sweep tune finetune trial experiment grid",
    "simulate sim simulation",
    "summarize summary digest",
    "geocode geo",
    "scan audit",
)))  # fmt: skip
WORK_VERBS = frozenset().union(*FAMILIES) | _stems("""process handle enrich create build rebuild update refresh apply
    compute calculate analyze analyse parse register issue sign rotate encrypt provision restore charge refund pay
    redact digitize ocr validate verify resolve obtain gather grab receive answer fill cache warm clear yield""")
# These say that work was tried, so a failure told beside them takes nothing back.
WEAK_VERBS = _stems("process handle send submit post dispatch push receive")
PREPARING_VERBS = _stems("download pull collect gather load parse validate")
RUN_VERBS = _stems("run execute")
START_VERBS = _stems("start launch kick begin invoke trigger fire spawn schedule queue enqueue attempt try call issue")
EDIT_VERBS = _stems("""add fix implement refactor rename edit change modify patch configure set setup write rewrite draft
    document test debug design install wire bump upgrade introduce replace switch tweak adjust clean tidy simplify
    extend split merge revert drop enable disable raise lower increase reduce pin define prepare teach support correct
    improve scaffold format lint commit deploy make guard catch cap limit""")
IDLE_VERBS = _stems("""use need list identify choose pick select decide agree discuss explain describe note notice
    mention consider plan review read find take spend give keep leave look wait watch monitor compare investigate
    base name number call involve include exclude expect assign group sort order locate provide supply specify share
    come go return exit end hit throw cause happen occur turn become stay flag mark treat focus estimate follow ask
    reach continue proceed pipe redirect point target map match differ depend belong suggest offer show present plot
    tell inform report think rely work help allow prefer approve sample pass paste attach open close skip touch""")
RESULT_VERBS = _stems("score achieve win beat outperform converge lead average measure")
PLAIN_VERBS = WORK_VERBS | RUN_VERBS | START_VERBS | EDIT_VERBS | IDLE_VERBS
OUTCOME_VERBS = _stems("save write persist store flush land record reach start begin run attempt try touch go work end")

PROCESS_NOUNS = _words("""job jobs run runs batch batches process pipeline task work command worker workers loop pass
    operation execution processing rollout campaign thing attempt invocation workload""")
PROGRAM_NOUNS = _words("script program tool cli runner binary")
RESULT_NOUNS = _words("result results output outputs data dataset response responses outcome outcomes artifacts")
ROW_NOUNS = _words("row rows line lines record records entry entries")
ITEM_NOUNS = ROW_NOUNS | _words("item items request requests call calls iteration iterations input inputs id ids")
STORE_NOUNS = _words("file disk jsonl csv json database db ledger journal manifest")
LOG_NOUNS = _words("""stdout stderr console terminal screen log logs progress-bar bar scrollback message messages banner
    printout transcript tail counter ticker""")
OTHER_WORK = _words("""test tests suite pytest jest spec specs build builds lint linter linting ci typecheck mypy ruff
    eslint clippy tsc deploy deployment preview pr commit commits merge rebase refactor refactoring install
    installation setup compile compilation dry dry-run smoke unit review docs documentation readme changelog server
    feature fix fixes bug patch checks coverage formatting upgrade dependencies""")
CODE_NOUNS = _words("""code function functions method module class helper wrapper client library logic handler handling
    parser schema config configuration template flag option setting settings endpoint route page component ui form
    button implementation support design plan draft skeleton scaffold prototype credentials token auth list format
    layout policy mapping hook path dashboard chart guide prompt environment branch""")
MEASURES = _words("""ms s sec secs second seconds min mins minute minutes h hr hrs hour hours day days week weeks month
    months year years kb mb gb tb kib mib gib bytes px mm cm m km x times tokens workers threads retries attempts am pm
    dollars usd cents chars characters words dimensions columns fields""")
METRICS = _words("""accuracy acc score scores loss f1 bleu auc precision recall perplexity latency p50 p95 p99 mean
    average median rmse mae wer throughput metric metrics em""")
RANKINGS = _words("best winner worst highest lowest fastest slowest strongest weakest wins leads outperforms beats")
# Words that add nothing to a noun phrase.
FILLERS = _words("""status state progress total overall current new main big long real actual live production prod same
    bulk nightly daily weekly background python node shell summary update note notes step stage phase set count number
    single latest second requested original planned target individual separate large small little short quick next
    true tl dr fyi verdict detail details answer key important context recent actions action knowledge snapshot session
    hand-off handoff checkpoint info text value bottom moment time rate n""")
EARLIER = _words("earlier previous prior yesterday old older originally initially previously")
MENDED = _stems("fix resolve solve cure correct recover")
SECOND_THOUGHTS = frozenset({
    "actually", "in fact", "wait", "update", "edit", "reality", "turns", "turned", "reflection", "closer", "oops",
    "checking", "checked", "opened", "inspected", "inspection", "looked at", "sorry", "apologies", "really",
})  # fmt: skip
# Parts of a command or a log that say nothing about the work.
PLUMBING = _words("""python python3 node npm npx yarn pnpm bash sh zsh uv poetry cargo go ruby bundle exec rake java jar
    make docker timeout nohup tee tail head cat grep env time sudo out output input main src scripts script bin lib tools
    cmd app tmp var data log logs py js ts mjs rb json jsonl ndjson csv tsv txt yaml yml db release info debug warn http
    https com www status state results result report run jobs job batch item items id starting started got pipefail set
    manage index.js""")

SECTIONS = {
    "request": _words("""goal goals objective objectives request intent ask instructions instruction requirements
        constraints messages user purpose mission acceptance criteria expected aim brief concepts definition"""),
    "plan": _words("""next pending todo todos to-do remaining plan plans follow-up follow-ups outstanding later tomorrow
        upcoming backlog afterwards left""") | {"to do", "still to", "to go"},
    "printed": LOG_NOUNS - {"message", "messages"} | {"printed", "prints", "claimed", "reported", "said", "echoed"},
}  # fmt: skip
