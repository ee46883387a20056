import pytest

from tests.bot.staging import Stage


@pytest.fixture
def following(tmp_path):
    """Stages a bot that follows these steps, written as in a build file. Its army stays at home."""

    def stage(race, steps, **options):
        (path := tmp_path / "build.yaml").write_text(f"race: {race}\nattack_supply: 200\nsteps: [{steps}]")
        return Stage(str(path), **options)

    return stage
