"""Everything that is declared between movement and fire."""

from starledger import v1 as pb
from starledger.bots.captain.flight_deck import launch_craft
from starledger.bots.captain.marines import send_parties
from starledger.bots.captain.shops import is_stranded
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.spheres import is_fenced_in, work_generators
from starledger.bots.captain.tractors import grab
from starledger.bots.captain.warfare import retune
from starledger.bots.captain.weapons.launches import launch


def act(situation: Situation, options: pb.HexOptions, seed: int | str) -> pb.Activity:
    battle = situation.battle
    fenced = {name for name in battle.board.parts(pb.Spheres) if is_fenced_in(battle.ship(name))}
    launches = [x for x in options.launches if not (x.launch.drone and x.launch.ship in fenced)]
    activity = pb.Activity(
        launches=launch(situation, launches, seed) if launches else (),
        spheres=work_generators(situation, options.spheres) if options.spheres else (),
        switches=(each for each in options.switches if each.on),
        retunings=retune(situation, options.retunings),
    )
    sorties = [each for each in options.craft_launches if each.launch.ship not in fenced]
    activity.craft_launches.extend(launch_craft(situation, sorties, seed))
    if situation.stakes:
        raising = {each.ship for each in activity.switches}
        beams = [each for each in options.transports if each.transport.ship not in raising]
        activity.transports.extend(send_parties(situation, beams))
        activity.grabs.extend(grab(situation, options.grabs))
        activity.self_destructs.extend(
            name for name in options.self_destructs if is_stranded(situation, battle.ship(name))
        )
    return activity
