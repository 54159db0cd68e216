import json

from click.testing import CliRunner

from gui_lab.cli.main import main


class Command:
    """Runs ml-lab in this process: `ml_lab("tree", "sample:golf")` gives click's result."""

    def __call__(self, *words):
        return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)

    def json(self, *words):
        result = self(*words, "--json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    def refusal(self, *words):
        """The one message of a command that must fail on bad input."""
        result = self(*words)
        assert result.exit_code == 2, result.output
        return result.stderr

    @staticmethod
    def as_json(facts):
        """Python values as they come back from JSON, with lists for tuples."""
        return json.loads(json.dumps(facts))
