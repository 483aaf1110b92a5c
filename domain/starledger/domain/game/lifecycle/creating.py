"""Creating a game, with the blanks of its set-up filled."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import bad_value
from starledger.common.words import clean_name
from starledger.domain.game.access.devices import with_senders_key
from starledger.domain.game.access.hosting import admit
from starledger.domain.game.draft import Draft
from starledger.domain.game.lifecycle import upgrades
from starledger.domain.game.record.dice import commitment_to
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.refereed.waits import settle_pacing


def create(draft: Draft, command: pb.Create) -> None:
    asked = command.setup
    if asked.arbiter not in pb.Arbiter.values():
        raise bad_value("arbiter", "Disputes are decided by the host or by a vote.")
    refereed = asked.refereed or not draft.scenario.table
    setup = pb.Setup(
        title=clean_name(asked.title, "title"),
        scenario=draft.scenario.name,
        rulings=draft.scenario.settle(asked.rulings, refereed=refereed),
        rules=draft.scenario.house_rules,
        private=asked.private,
        arbiter=asked.arbiter or pb.ARBITER_HOST,
        host=clean_name(asked.host or "Host", "host"),
        refereed=refereed,
        turn_limit=asked.turn_limit or (draft.scenario.refereeing.turn_limit if refereed else 0),
    )
    if not 0 <= setup.turn_limit <= (limits.TURNS if setup.refereed else 0):
        message = f"Only a refereed game has a turn limit, from 1 to {limits.TURNS:,}."
        raise bad_value("turn_limit", message)
    version = draft.scenario.newest_scorer
    turn_length = draft.scenario.scorer(version, setup.rulings).turn_length
    settle_pacing(draft, asked, setup, turn_length)
    created = pb.GameCreated(
        setup=setup,
        scorer_version=version,
        rules_version=upgrades.RULES_VERSION,
        parent=command.parent if command.HasField("parent") else None,
        whole_turns=not turn_length,
        dice_commitment=commitment_to(draft.seed) if setup.refereed else "",
    )
    if package := draft.scenario.package:
        created.package.CopyFrom(package)
    if package or setup.rules:
        created.victory.CopyFrom(draft.scenario.victory)
    draft.record(pb.Event(game_created=created))
    if setup.refereed:
        draft.confide(SERVER, pb.Event(seed_chosen=pb.DiceState(seed=draft.seed)))
    admit(draft, with_senders_key(draft, pb.Grant(role=pb.ROLE_HOST, name=setup.host)))
