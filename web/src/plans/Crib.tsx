const LINES = [
  ["4: left", "One move: left, right, slip left, slip right or het D"],
  ["pursue Brand at 5", "Steer by itself. So do flee and head for 2215"],
  ["from 13: flee", "Not before that impulse"],
  ["fire photons within 8", "Once, when a target comes that near"],
  ["7: fire ph1 ph2 at Brand", "On that impulse, or now:"],
  ["always fire phasers within 2", "Whenever it can"],
  ["launch drones within 12", "Or plasma, a drone, shuttle or weasel"],
  ["defend with phasers within 1", "Shoot at seeking weapons"],
  ["tractor Brand within 1", "Also board, identify, cloak on, ecm 4 and decelerate"],
  ["break within 8", "Stop play for you. Also break on launch, on damage or at 16"],
  ["Anvil:", "The lines below are for this ship"],
];

export function Crib() {
  return (
    <details class="plan-fold">
      <summary>How to write a plan</summary>
      <dl class="plan-crib">
        {LINES.map(([line, meaning]) => (
          <div key={line}>
            <dt>
              <code>{line}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">
        Earlier lines come first. Courses, defences, breaks and <code>always</code> steps last from
        turn to turn.
      </p>
    </details>
  );
}
