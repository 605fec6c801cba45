"""An adapter for each form of problem, under the name that lib/rerun/job/job.h gives it."""

from .module import ModuleForm
from .workload import WorkloadForm

FORMS: dict[str, type[WorkloadForm]] = {"module": ModuleForm, "workload": WorkloadForm}
