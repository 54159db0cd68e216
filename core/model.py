"""What every learner makes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from core.arrays import Ints
from core.dataset import Dataset, Schema


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(ABC):
    """A trained model. Its fields are plain values, arrays and dataclasses, saved as they are."""

    size_units: ClassVar[tuple[str, str]]  # what `size` counts, such as ("leaf", "leaves")
    training_score_name: ClassVar[str] = "Training"
    learns_while_predicting: ClassVar[bool] = False  # if so, its time includes the test rows

    schema: Schema
    notices: tuple[str, ...] = ()

    @abstractmethod
    def predict(self, data: Dataset) -> Ints:
        """A class code for each row. The data's schema is the model's, or extends it."""

    def predict_training(self, train: Dataset) -> Ints:
        """The predictions behind the training score."""
        return self.predict(train)

    @property
    def is_edited(self) -> bool:
        """Whether the user has changed it by hand, so that no command can make it again."""
        return False

    @property
    @abstractmethod
    def size(self) -> int: ...

    @property
    @abstractmethod
    def work(self) -> dict[str, int]:
        """The work done in training, such as {"splits scored": 210}; the main measure first."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The model's facts as plain JSON values."""

    @abstractmethod
    def text(self) -> str:
        """The model as the command line prints it."""

    @abstractmethod
    def check(self) -> None:
        """Raise LabError unless the fields fit together, so that a loaded model is safe to use."""
