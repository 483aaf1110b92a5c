"""A browser's window, used by what it says. Clicks and keys are the browser's own."""

from tests.support.browser_engines import DriverError
from tests.support.servers import eventually

_FIND = """
const [kind, name, group] = arguments;
const tidy = (text) => text.replace(/\\s+/g, " ").trim();
const called = (each, wanted) =>
  tidy(each.getAttribute("aria-label") ?? each.innerText).startsWith(wanted);
const isIn = (each) => !group || called(each.closest("fieldset") ?? document.body, group);
if (document.body.style.pointerEvents === "none") return null;
const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
const found = [...front.querySelectorAll(kind === "field" ? "label, input[aria-label]" : kind)]
  .filter((each) => each.getClientRects().length && called(each, name) && isIn(each))
  .sort((one, other) => one.innerText.length - other.innerText.length)[0];
const element = kind === "field" ? (found?.control ?? found) : found;
if (!element || element.disabled || element.getAttribute("aria-disabled") === "true") return null;
element.scrollIntoView({ block: "center" });
return element;
"""
_AIM = """
window.aim = arguments[0];
window.onlyAtAim ??= (event) => {
  if (!window.aim || window.aim.contains(event.target)) window.aim = null;
  else event.preventDefault(), event.stopImmediatePropagation();
};
addEventListener("click", window.onlyAtAim, true);
"""
"""A driver clicks where a thing was, and an answer from the server may have moved it since.

Until a click lands on what it was meant for, any other does nothing.
"""
_HAS_LANDED = "window.aim &&= document.head; return !window.aim"
_WATCH = """
window.faults = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => faults.push(`${kind}: ${event.message ?? event.reason}`));
}
"""
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
"""WebDriver's key for a reference to one."""
_REDRAWN = ("stale element reference", "element click intercepted", "element not interactable")
_SELECT_ALL = "\ue009a\ue000"
RIGHT_ARROW = "\ue014"


class Window:
    def __init__(self, send):
        self._send = send
        send("SetWindowRect", width=500, height=900)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)

    def open(self, url):
        self._send("Navigate", url=url)
        self.run(_WATCH)

    @property
    def faults(self):
        """The errors and breaches of policy since the page was opened."""
        return self.run("return window.faults")

    @property
    def text(self):
        return " ".join(self.run("return document.body.innerText").split())

    @property
    def overflows(self):
        return self.run("const all = document.documentElement; return all.scrollWidth > innerWidth")

    def _until(self, what, condition):
        try:
            return eventually(condition)
        except AssertionError:
            raise AssertionError(f"There is no {what} in: {self.text}") from None

    def shows(self, text):
        self._until(f'"{text}"', lambda: text in self.text)

    def _use(self, sought, act):
        def attempt():
            try:
                return (found := self.run(_FIND, *sought)) and act(found)
            except DriverError as error:
                if error.args[0] not in _REDRAWN:
                    raise
                return False

        self._until(f'"{sought[1]}" to use', attempt)

    def _click(self, element):
        self.run(_AIM, element)
        self._send("ElementClick", id=element[_ELEMENT])
        return self.run(_HAS_LANDED)

    def press(self, *names):
        """Buttons or links, each by how its name starts."""
        for name in names:
            self._use(("button, a", name), self._click)

    def choose(self, group, name):
        self._use(("label", name, group), self._click)

    def type_in(self, fields):
        for label, value in fields.items():
            self.keys(label, _SELECT_ALL)
            self.keys(label, str(value))

    def keys(self, label, text):
        def type_into(field):
            self._send("ElementSendKeys", id=field[_ELEMENT], text=text)
            return True

        self._use(("field", label), type_into)

    def value(self, label):
        field = self._until(f'"{label}"', lambda: self.run(_FIND, "field", label))
        return self.run("return arguments[0].value", field)
