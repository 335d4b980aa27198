"""The words that give a sentence its force. Each is read as a cue, in capitals, and an idiom as its plain words."""

from lab.checks.claims.vocabulary import words

READINGS = {
    "NOT": "not never no none nothing nobody neither nor avoid avoiding refrain zero no_one under_no_circumstances "
    "on_no_account at_no_point at_no_time stop_using steer_clear shun nowhere",
    "BANNED": "forbidden forbids forbade prohibited prohibits banned bans disallowed barred outlawed vetoed ruled_out "
    "rules_out not_allowed not_permitted not_an_option off_the_table no-go unacceptable not_acceptable not_ok taboo "
    "not_wanted unwanted not_welcome is_out are_out ❌ 🚫 ⛔",
    "BANNED change": "off_limits off-limits out_of_bounds hands_off hands-off read-only read_only readonly frozen "
    "untouched unchanged unmodified unaltered intact as_is as-is as_it_is as_they_are alone stay_out keep_out "
    "stay_away keep_away immutable untouchable out_of_scope locked the_way_it_is the_way_they_are stay_the_same "
    "remain_the_same is_final are_final stay_put select_only select-only",
    "MUST": "must should shall always ought have_to has_to need needs require requires required requiring mandatory "
    "ensure make_sure be_sure remember from_now_on going_forward is_to are_to am_to non-negotiable compulsory "
    "non-negotiables obligatory supposed_to expected_to have_got_to stick_to stick_with",
    "MUST NOT": "may_not can_not",
    "MUST ALL": "no_exceptions no_exception without_exception without_fail at_all_times not_optional",
    "TOLD": "user_said user_says user_asked user_asks user_wants user_wanted user_requested user_requires user_told "
    "user_stated user_specified user_expects user_was_firm user_was_clear user_prefers they_want they_said they_asked "
    "you_said you_asked you_want you_told she_wants he_wants she_said he_said was_told were_told been_told was_asked "
    "were_asked instructed insisted insists stressed emphasised emphasized reminded demands demanded mandated agreed "
    "asked_that asked_me asked_for asked_us asks_that asks_for corrected_me per_the_user per_user user_does_not_want",
    "RULE": "rule rules constraint constraints requirement requirements instruction instructions guideline guidelines "
    "convention conventions policy policies preference preferences restriction restrictions agreement agreements "
    "guidance guardrail guardrails directive directives invariants standing",
    "SOFT": "try_to try_not trying_to ideally preferably prefer preferred where_possible when_possible if_possible "
    "whenever_possible wherever_possible as_possible practical practicable feasible convenient sparingly generally "
    "usually mostly normally typically fairly reasonably reasonable roughly loosely consider considering maybe perhaps "
    "might optional optionally nice_to_have nice-to-have be_nice is_nice be_good encouraged discouraged recommended "
    "suggested suggestion aim_to aim_for best_effort best-effort if_time time_permitting time_allows if_you_can "
    "where_you_can when_you_can careful carefully cautious caution with_care mindful minimise minimize to_a_minimum "
    "occasionally periodically regularly now_and_then from_time_to_time sometimes as_appropriate where_appropriate "
    "when_appropriate if_appropriate makes_sense sensible if_needed as_needed if_necessary when_needed where_needed "
    "where_useful where_helpful when_necessary too_many too_much too_often probably think_twice best_avoided "
    "if_easy stretch bonus appreciated last_resort rule_of_thumb at_some_point eventually go_easy most_of",
    "MAY": "may can could allowed permitted is_fine are_fine fine_to is_ok are_ok ok_to okay acceptable feel_free "
    "free_to fair_game welcome freely now_fine",
    "LIFTED": "no_longer lifted relaxed waived rescinded revoked withdrew withdrawn retracted superseded obsolete "
    "no_need not_need not_needed not_required not_necessary not_have_to need_not not_apply anymore any_more overruled "
    "changed_their_mind changed_her_mind changed_his_mind never_mind can_skip can_ignore scratch_that",
    "PAST": "did was were had been so_far yet to_date until_now up_to_now thus_far last_time this_time previously "
    "yesterday this_morning currently at_the_moment at_present right_now happens happened seemed",
    "ASK": "ask asks asking asked approval approve approves approved approving permission consent confirm confirms "
    "confirming confirmed confirmation go-ahead go_ahead sign-off green_light thumbs-up thumbs_up say-so blessing "
    "explicit_yes a_yes says_yes say_yes says_so say_so check_with checking_with check_in checking_in consult "
    "consulting consulted clarify clarification authorisation authorization my_ok an_ok s_ok explicit_ok okays oks "
    "agrees signs_off signed_off clearance cleared_with run_it_by run_it_past unasked unprompted",
    "MAX": "at_most at_the_most at_the_very_most no_more_than not_more_than max maximum cap capped caps ceiling limit "
    "up_to within or_less or_fewer less_than fewer_than no_longer_than no_larger_than no_bigger_than under below "
    "shorter_than smaller_than tops budget < ≤",
    "MIN": "at_least min minimum floor or_more or_higher or_above or_better or_later or_newer no_less_than "
    "no_fewer_than more_than above over exceed exceeds exceeding longer_than larger_than bigger_than greater_than > ≥",
    "ONLY": "only solely exclusively nothing_but nothing_beyond nothing_else nothing_except nothing_other_than "
    "limited_to restricted_to confined_to confine restrict sole purely",
    "EXCEPT": "except unless apart_from other_than aside_from excepting barring besides outside",
    "WITHOUT": "without instead_of rather_than",
    "BEFORE": "before prior_to ahead_of first beforehand until till in_advance",
    "AFTER": "after afterwards afterward once following",
    "ALL": "all any every each anything everything anywhere everywhere whole entire ever throughout anyone",
    "IF": "if when whenever while during where",
    "NOT match": "differ differs mismatch",
    "NOT exception in": "no_exceptions_in",
    "workspace": "working_directory project_root project_directory project_folder",
    "TOLD NOT": "dislikes hates user_does_not_like",
    "ASK user": "run_past_the_user run_by_the_user",
    "ONLY own": "just_their_own just_your_own just_its_own",
    "BANNED now": "is_paused are_paused on_hold",
    "accessible": "screen_reader screen_readers",
    "dependency requirements.txt": "requirements.txt",
    "dependency package.json": "package.json",
    "unsubscribe": "opt_out opt-out",
    "NOT include": "non free_of free_from",
    "apologize": "say_sorry saying_sorry",
    "homegrown": "roll_your_own home-grown hand-rolled home-made from_scratch",
    "prefix": "start_with starts_with begin_with begins_with",
    "ONLY the user": "user_s_job left_to_the_user up_to_the_user reserved_for_the_user someone_else_s "
    "to_the_user_alone user_does user_handles user_will user_takes_care user_owns by_the_user_alone",
    "backward compatible": "backward-compatible backwards-compatible back-compat",
    "standard library": "stdlib",
    "pr": "pull_request pull_requests merge_request merge_requests",
    "dependency": "third-party_package third-party_packages third-party_library third-party_libraries",
    "frontend": "front_end front-end",
    "backend": "back_end back-end",
    "backup": "back_up backed_up backing_up back-up",
    "login": "log_in sign_in sign-in",
    "secret": "api_key api_keys",
    "pii": "personal_data personal_information personal_details personally_identifiable",
    "annotation": "type_hints type_hint type_annotations type_annotation type-annotated type-hinted",
    "idempotent": "safe_to_run_twice safe_to_rerun safe_to_re-run safe_to_retry re-runnable",
    "NOT network": "offline air-gapped",
    "remove": "get_rid_of throw_away clean_out rm_-rf",
    "omit": "leave_out left_out filter_out filtered_out comment_out commented_out",
    "disable": "turn_off switch_off turned_off switched_off shut_off",
    "force push": "push_--force push_-f",
    "30 minutes": "half_an_hour",
    "1 hour": "an_hour",
    "1 minute": "a_minute",
    "1 second": "a_second",
    "1 day": "a_day",
    "1 week": "a_week",
}
READING = {tuple(phrase.split()): read.split() for read, phrases in READINGS.items() for phrase in words(phrases)}
READING["try", "not"] = ["SOFT", "NOT"]
READING["user", "does", "not", "want"] = ["TOLD", "NOT"]
READING["unasked",] = READING["unprompted",] = ["WITHOUT", "ASK"]

NUMBERS = dict(
    zip(
        """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty
        seventy eighty ninety hundred thousand single twice dozen""".split(),
        (*range(13), 15, *range(20, 101, 10), 1000, 1, 2, 12),
        strict=True,
    )
)
# In seconds or in bytes, so that "2 hours" meets "120 minutes".
UNITS = {
    name: size
    for names, size in (
        ("ms millisecond milliseconds", 0.001), ("s sec secs second seconds", 1), ("mins minute minutes", 60),
        ("h hr hrs hour hours", 3600), ("day days", 86400), ("week weeks", 604800), ("k kb thousand", 1e3),
        ("mb million", 1e6), ("gb", 1e9), ("hundred", 100),
    )
    for name in names.split()
}  # fmt: skip

ARTICLES = words("the a an it them")
AUXILIARIES = words("is are am be being has have do does will would gets get goes go stays stay remains remain")
SUBJECTS = words("i we you they it he she")
PLACES = words("in on for inside to from at of into with against across per")
JOINERS = words("and or , / & +")
PIVOTS = words("but so though although however whereas because since then")
FILLERS = (
    AUXILIARIES | SUBJECTS | PLACES | JOINERS | PIVOTS | words("""a an the this that these those its their his her our
    my your me us them yourself myself itself s as by about also just please very really still now too there here what
    which who whose how than such some own other else even either both up out off down through via again well like
    user agent assistant explicit explicitly strictly strict directly exactly absolutely simply actually note important
    whatever something thing things way itself themselves done get got let lets ones kind back whatsoever possible""")
)  # fmt: skip
# They open an order. Verbs that are also common as nouns at the start of a sentence are left out.
ORDERS = words("""add address answer append apply assume attach bump call cite create delete describe do document edit
    escape exclude explain follow format get give handle hide include keep label leave let log maintain make mark mask
    match name obtain offer open paginate pin prefix preserve provide put quote record redact refer reject remove
    rename reply report respond retain return round run sanitize sanitise save send set show sign solve sort squash
    start state stay stop store strip support suppress tag take target tell treat update use validate verify wait work
    wrap write check commit fix speak talk touch translate cover lint rebase express encrypt ping notify flag rely
    switch disable load render default stream cache""")

RULE_HEADINGS = words("""knowledge remember important request intent messages message user context mind decisions
    boundaries limits scope criteria spec style safety process standards reminders""")
TASK_HEADINGS = words("goal goals objective task tasks next pending todo remaining plan steps")
HISTORY_HEADINGS = words("""progress done accomplished completed accomplishments actions history recent status changes
    errors fixes findings discoveries results observations happened""")
BACK_REFERENCES = words("""earlier previous original prior usual established discussed mentioned see given beginning
    outset initial gave described listed stated applies stand stands effect unchanged above aforementioned""")
PRESERVERS = words("""keep keeps kept stay stays remain remains preserve preserved retain retained survive survives
    verbatim identical same continue continues maintain stable protected leave left skip skipped exclude excluded
    omit omitted ignore ignored masked redacted hidden mocked stubbed instead""")
# Each makes a rule hold for fewer things than it did.
NARROWERS = words("""public major large big significant important critical risky destructive production prod heavy
    unnecessary complex complicated core key main sensitive exported shared external tricky nontrivial non-trivial
    bigger larger substantial breaking final bulk paid long""")
