"""Two battles that differ in one of Anvil's secrets must look alike to its enemy.

Unlike a search for the secret itself, this catches one that shows in a public event, in who is
asked, in where a pass stops, in an option's odds or in how many dice are thrown.
"""

import pytest

from starledger import v1 as pb
from starledger.domain.game.record.envelopes import opened
from tests.support import yard
from tests.support.battle import Skirmish, armed, design, rack
from tests.support.fields import announce
from tests.support.twins import scrubbed

OVERLOAD = pb.LOAD_OVERLOAD
CUSTARD = pb.WeaponDesign(
    name="custard",
    arming=[1],
    overload=2,
    chart=[{"last": 9, "hits_on": 4, "damage": [3]}],
    overload_chart=[{"last": 9, "hits_on": 4, "damage": [6]}],
)
FOE = design("phaser-1", rack("I"), cloak=2)


def skirmish(*weapons, **sheet):
    """In short turns, with Brand and Cinder in line ahead of Anvil."""
    battle = Skirmish(impulses=16).place("Ours", "Anvil", design(*weapons, **sheet), "2020")
    battle.place("Theirs", "Brand", FOE, "2015", "D")
    return battle.place("Theirs", "Cinder", design(), "2004", "D").start()


def allocated(battle, form=None):
    battle.allocate(Anvil=form or {})
    return battle


def under_attack(*weapons):
    battle = allocated(skirmish(*weapons))
    battle.launch("Brand", "rack1", "Anvil")
    return battle


def esg_radius(radius):
    battle = allocated(skirmish("esg"))
    announce(battle, radius)
    return battle


def esg_store(energy):
    """The first field has taken all that there was, and the generator has rested."""
    battle = esg_radius(0)
    battle.run_to(1, 4)
    announce(battle, 0, drop=True)
    allocated(battle, energy and armed("esg1", energy=energy)).run_to(2, 4)
    return battle


def esg_announced(energy):
    battle = esg_store(energy)
    announce(battle, 1)
    return battle


def arming(weapon, **sheet):
    return lambda form: allocated(skirmish(weapon, **sheet), form)


def shotgun_targets(targets):
    battle = allocated(skirmish("plasma-r FP"), armed("plasma1", load=pb.LOAD_SHOTGUN))
    launches = [{"ship": "Anvil", "weapon": "plasma1", "target": each} for each in targets]
    battle.act("Anvil", launches=launches)
    return battle


def decoy(form):
    battle = allocated(skirmish("plasma-r FP"), form)
    battle.launch("Anvil", "plasma1", "Cinder", pseudo=True)
    return battle


def rack_load(kind, *drones):
    """Either way, one of the two is launched and the other is left."""

    def play(drone):
        battle = under_attack(pb.Mount(kind=kind, drones=drones))
        battle.launch("Anvil", "rack1", "Cinder", drone=drone)
        return battle

    return play


def plasma_d_target(target):
    battle = under_attack("plasma-d FH")
    battle.launch("Anvil", "plasma1", target)
    return battle


def plasma_d_activation(form):
    battle = allocated(skirmish(pb.Mount(kind="plasma-d", arc="FH", rounds=1)))
    battle.launch("Anvil", "plasma1", "Brand")
    return allocated(allocated(battle), form)


def plasma_and_a_cloak(target):
    """Brand vanishes, and Anvil loses its lock-on. The torpedo keeps its own, and so flies on."""
    battle = skirmish("plasma-r FP")
    battle.override("Brand", hex="2001")
    battle.allocate(Anvil=armed("plasma1"), Brand={"cloak": True, "speed": 10})
    battle.launch("Anvil", "plasma1", target, go=False)
    battle.switch("Brand", pb.SYSTEM_CLOAK, on=True)
    battle.set_dice(6, 1)
    return battle


def sealed_uim(uim):
    battle = skirmish("disruptor", boxes={"uim": 1})
    allocated(battle, armed("disruptor1", load=OVERLOAD))
    battle.fire("Anvil", "disruptor1", "Brand", uim=uim, go=False)
    return battle


def sealed_form(lines):
    battle = skirmish(engine_doubling=True)
    energy = pb.Allocation(forms=[{"ship": "Anvil", **lines}])
    battle.send("Ours", order=pb.Order(prompt=battle.asked("Ours").prompt.id, energy=energy))
    return battle


def sealed_retuning(ecm):
    battle = allocated(skirmish("phaser-1"))
    battle.act("Anvil", retunings=[{"ship": "Anvil", "ecm": ecm}], go=False)
    return battle


def salvage(*systems, rulings=None, **sheet):
    """Brand could shoot at Anvil or board it, and could launch at it."""
    game = yard.Yard(**rulings or {})
    game.place("Ours", "Anvil", yard.design(*systems, **sheet), (0, -20), 12)
    foe = yard.design("k-gun 2", "plasma-bolt 2", "rack", "firecon")
    return game.place("Theirs", "Brand", foe, (0, -24), 12).start()


def written(*systems, go=True, **rulings):
    def play(order):
        game = salvage(*systems, rulings=rulings)
        game.plot("Anvil", go=go, **order)
        return game

    return play


def closed(sheet):
    return salvage(*sheet.get("systems", ()), rulings={"sheets": "closed"}, **sheet.get("hull", {}))


def fitted(*systems, **hull):
    return {"systems": systems, "hull": hull}


def pulser(setting):
    return fitted(pb.ThrustSystem(kind="pulser", setting=setting), "firecon")


def under_a_salvo(sheet):
    game = closed(sheet)
    game.aim("Brand", "rack-1", (0, -20))
    return game


def under_a_bolt(sheet):
    game = closed(sheet)
    game.aim("Brand", "plasma-bolt-1", (0, -16))
    return game


PPD, GUN = arming("ppd FA"), arming("custard", own_weapons=[CUSTARD])
HELD, SHOTGUN = armed("plasma1"), armed("plasma1", load=pb.LOAD_SHOTGUN)
VECTOR = {"movement": "vector"}
MOVES = {"move": "TS3, MD3"}, {"move": "PP1"}

# How to play it, the secret in each twin, and for how many more prompts it must keep.
SECRETS = {
    "an ESG's radius": (esg_radius, (0, 3), 1),
    "whether an ESG is empty": (esg_store, (0, 5), 6),
    "an announced ESG's energy": (esg_announced, (1, 5), 1),
    "a PPD's arming": (PPD, ({}, armed("ppd1")), 6),
    "a PPD's overload": (PPD, (armed("ppd1"), armed("ppd1", load=OVERLOAD, overload="4")), 6),
    "an own weapon's arming": (GUN, ({}, armed("custard1")), 6),
    "an own weapon's overload": (GUN, (armed("custard1"), armed("custard1", load=OVERLOAD)), 6),
    "a shotgun, even as it is lost": (arming("plasma-r FP"), (HELD, SHOTGUN), 34),
    "a shotgun behind a decoy": (decoy, (HELD, SHOTGUN), 6),
    "a shotgun's targets": (shotgun_targets, (("Brand", "Cinder"), ("Cinder", "Brand")), 6),
    "a type G rack's load": (rack_load("rack-g", "I-M", "IV-M"), ("I-M", "IV-M"), 6),
    "a plasma-D's activation": (plasma_d_activation, ({}, HELD), 6),
    "a plasma-D rack's mode": (plasma_d_target, ("drone-1", "Brand"), 4),
    "whether plasma chases a cloaked ship": (plasma_and_a_cloak, ("Brand", "Cinder"), 14),
    "a UIM": (sealed_uim, (False, True), 0),
    "doubled engines": (sealed_form, ({}, {"doubled": ["impulse"]}), 0),
    "ECM and ECCM": (sealed_form, ({"ecm": 4}, {"eccm": 2}), 0),
    "a change of ECM": (sealed_retuning, (1, 2), 0),
    "a shroud": (written("shroud", go=False), ({}, {"shroud": True}), 0),
    "a vector order": (written(**VECTOR), MOVES, 0),
    "a cloaked vector": (written("cloak", **VECTOR), [x | {"cloak": 3} for x in MOVES], 2),
    "a pulser's setting": (closed, (pulser("close"), pulser("long")), 8),
    "fighter types": (closed, (fitted(yard.hangar()), fitted(yard.hangar("interceptor"))), 8),
    "layers of armour": (closed, (fitted(armour=6), fitted(armour_layers=[4, 2])), 8),
    "boarding strength": (closed, (fitted(), fitted(marines=5)), 8),
    "defences against a salvo": (under_a_salvo, (fitted(), fitted("scattergun", "pulser")), 0),
    "defences against a bolt": (under_a_bolt, (fitted(), fitted("scattergun", "shroud")), 0),
}


def known_to(seat, game):
    """Its view, with its options, and all of the record that it can read."""
    known = [game.local.view(game.grants[seat])]
    for commit in game.local.commits:
        body = pb.CommitBody.FromString(commit.body)
        known += [body, len(commit.envelopes), *(x for _, x in opened(commit, body, [seat]))]
    return scrubbed(known)


def played(play, secret, prompts, passing):
    """What Anvil's seat knows, and what its enemy does."""
    game, views = play(secret), []
    for _ in range(prompts):
        views.append(scrubbed(game.local.view(game.grants["Theirs"])))
        if passing:
            game.send("Theirs", pass_until=pb.Pass())
        game.go()
    return known_to("Ours", game), views + known_to("Theirs", game)


@pytest.mark.parametrize("passing", [False, pytest.param(True, marks=pytest.mark.long)])
@pytest.mark.parametrize("case", SECRETS)
def test_two_battles_that_differ_in_one_secret_look_alike(case, passing):
    play, secrets, prompts = SECRETS[case]
    (ours, theirs), (our_twin, their_twin) = (played(play, x, prompts, passing) for x in secrets)
    for seen, twin in zip(theirs, their_twin, strict=True):
        assert seen == twin
    assert ours != our_twin
