"""Where the editions differ or are silent, a game chooses. The first choice is the default."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from starledger.domain.game.basics.rulings import offer

_CHOICES = {
    "movement": (
        "How do ships move?",
        {
            "cinematic": "they fly where they point, with orders such as P2+4",
            "vector": "they coast, and thrust shifts them, with orders such as TS2, MD4",
        },
    ),
    "boarding": (
        "How is a round of boarding combat fought?",
        {
            "totals": "a die for each factor, and the lower total loses one (More Thrust)",
            "beam-dice": "a beam die for each factor, and each point kills one (a fan rule)",
        },
    ),
    "boarding-rounds": (
        "How long does a boarding action last?",
        {"finish": "it is fought to a finish within the turn", "one": "one round in each turn"},
    ),
    "boarding-range": (
        "How far can boarders cross?",
        {str(reach): f"{reach} MU" for reach in (6, 3, 9, 12)},
    ),
    "boarding-factors": (
        "How many boarding factors does a ship have, besides its marines?",
        {"hull": "1 for each 4 hull boxes left, or 10 of a merchant's, as in More Thrust"}
        | {str(number): f"{number} for each crew factor" for number in range(1, 6)},
    ),
    "sheets": (
        "May players read each other's ship sheets?",
        {"open": "yes", "closed": "only once a ship has fought or been hit, or by sensors"},
    ),
    "rerolls": (
        "Does a 6 on a beam die earn another die?",
        {"yes": "yes, and its damage goes straight to the hull", "no": "no"},
    ),
    "core-systems": (
        "Can the bridge, life support and power core be hit?",
        {"yes": "yes, from the second threshold check on", "no": "no"},
    ),
    "damage": (
        "When does ships' fire destroy a ship, or make it take a threshold check?",
        {
            "at-once": "after each attack, as in Fleet Book 1",
            "together": "once every ship has fired, as in Project Continuum",
        },
    ),
    "armour": (
        "How much of a beam's damage does armour take?",
        {"all": "all of it, while boxes last", "half": "half, as in Cross Dimensions"},
    ),
    "aft-fire": (
        "May a ship fire through its aft arc?",
        {"never": "never", "coasting": "in a turn in which it used no thrust"},
    ),
    "arc-boundary": (
        "Which arc holds a target that is exactly between two?",
        {"roll": "a die decides, once a turn", "both": "both of them"},
    ),
    "band-limit": (
        "Which range band holds a target that is exactly on its limit?",
        {"nearer": "the nearer", "further": "the further"},
    ),
    "needle-firecon": (
        "Does a needle beam need a fire control of its own?",
        {"own": "yes, for each system that it aims at", "shared": "no, it shares the beams'"},
    ),
    "odd-velocity": (
        "How is an odd velocity split at the midpoint?",
        {"whole": "into whole numbers, the shorter leg first", "halves": "into exact halves"},
    ),
    "manoeuvres": (
        "May a ship roll over, or turn twice in one move?",
        {"basic": "no", "extra": "yes, as in Project Continuum"},
    ),
    "missiles": (
        "When are salvo missiles aimed?",
        {"after-fighters": "after fighters move", "before-fighters": "before fighters move"},
    ),
    "fighter-arc": (
        "Where must a ship be for fighters to attack it?",
        {"front": "in their front 180 degrees", "fore": "in their fore arc"},
    ),
    "fighter-morale": (
        "Must a fighter group that has had losses roll for morale before it attacks?",
        {"no": "no", "yes": "yes, as in More Thrust's optional rule"},
    ),
    "wave-gap": (
        "Where has a ship no screens in the turn when it fires a wave gun?",
        {"fore": "in its fore arc", "front": "in its three forward arcs"},
    ),
    "wave-backlash": (
        "Where does the charge of a wave gun go when it is knocked out?",
        {"hull": "straight to the hull", "armour": "to the armour first"},
    ),
    "repair-dice": (
        "Which rolls repair a system? The odds are the same.",
        {
            "high": "6, 5+ or 4+ for one, two or three parties",
            "low": "no more than the number of parties",
        },
    ),
    "lost-bridge": (
        "Can a bridge be repaired after a 6 was rolled for it?",
        {"for-good": "no", "repairable": "yes"},
    ),
}
_PROMINENT = ("movement", "sheets")
_UNRECORDED = {"boarding-factors": "1"}
"""The defaults of earlier releases."""
OFFERED = tuple(
    offer(
        name,
        question,
        options,
        play=True,
        unrecorded=_UNRECORDED.get(name, ""),
        prominent=name in _PROMINENT,
    )
    for name, (question, options) in _CHOICES.items()
)


class HouseRules(NamedTuple):
    vector: bool
    beam_dice_boarding: bool
    one_boarding_round: bool
    boarding_range: int
    boarders_by_hull: bool
    factors_per_crew: int
    """0 if they go by the hull."""
    closed_sheets: bool
    rerolls: bool
    core_systems: bool
    damage_together: bool
    armour_halves: bool
    aft_fire_when_coasting: bool
    boundary_is_both: bool
    limit_is_further: bool
    needles_share: bool
    exact_halves: bool
    extra_manoeuvres: bool
    missiles_first: bool
    fighters_fore_only: bool
    fighter_morale: bool
    wide_wave_gap: bool
    backlash_on_armour: bool
    low_repair_dice: bool
    bridge_repairable: bool

    @classmethod
    def of(cls, rulings: Mapping[str, str]) -> Self:
        return cls(
            vector=rulings.get("movement") == "vector",
            beam_dice_boarding=rulings["boarding"] == "beam-dice",
            one_boarding_round=rulings["boarding-rounds"] == "one",
            boarding_range=int(rulings["boarding-range"]),
            boarders_by_hull=rulings["boarding-factors"] == "hull",
            factors_per_crew=int(rulings["boarding-factors"].replace("hull", "0")),
            closed_sheets=closes_sheets(rulings),
            rerolls=rulings["rerolls"] == "yes",
            core_systems=rulings["core-systems"] == "yes",
            damage_together=rulings["damage"] == "together",
            armour_halves=rulings["armour"] == "half",
            aft_fire_when_coasting=rulings["aft-fire"] == "coasting",
            boundary_is_both=rulings["arc-boundary"] == "both",
            limit_is_further=rulings["band-limit"] == "further",
            needles_share=rulings["needle-firecon"] == "shared",
            exact_halves=rulings["odd-velocity"] == "halves",
            extra_manoeuvres=rulings["manoeuvres"] == "extra",
            missiles_first=rulings["missiles"] == "before-fighters",
            fighters_fore_only=rulings["fighter-arc"] == "fore",
            fighter_morale=rulings["fighter-morale"] == "yes",
            wide_wave_gap=rulings["wave-gap"] == "front",
            backlash_on_armour=rulings["wave-backlash"] == "armour",
            low_repair_dice=rulings["repair-dice"] == "low",
            bridge_repairable=rulings["lost-bridge"] == "repairable",
        )


def closes_sheets(rulings: Mapping[str, str]) -> bool:
    return rulings["sheets"] == "closed"
