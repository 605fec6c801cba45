"""An adapter for each form of problem, under the name that lib/rerun/job/job.h gives it."""

from .definition import DefinitionForm
from .module import ModuleForm
from .task import TaskForm
from .workload import WorkloadForm

FORMS: dict[str, type[WorkloadForm]] = {
    "definition": DefinitionForm,
    "module": ModuleForm,
    "task": TaskForm,
    "workload": WorkloadForm,
}
