"""What can be told of the Compose file and the Kubernetes manifests without running them."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import kubernetes_validate
import pytest
import yaml

from deploy.local.compose_cluster import COMPOSE_FILE
from deploy.local.containers import KAFKA_IMAGE, POSTGRES_IMAGE, image_variable
from deploy.local.jars import POM
from deploy.local.kafka import LONE_BROKER, password_settings
from deploy.local.process_cluster import INSTANCES, SYNCED
from rentier.platform.settings import Settings
from rentier.server.service_registry import SERVICES, WITH_KEYS, WITH_TABLES
from tests.support.command import ROOT

pytestmark = pytest.mark.cluster


COMPOSE = yaml.safe_load(COMPOSE_FILE.read_text())
KUBERNETES = ROOT / "deploy/kubernetes"
KUSTOMIZATION = yaml.safe_load((KUBERNETES / "kustomization.yaml").read_text())
RESOURCES = [
    resource for file in KUSTOMIZATION["resources"] for resource in yaml.safe_load_all((KUBERNETES / file).read_text())
]
RUNNER = yaml.safe_load((KUBERNETES / "runner.yaml").read_text())


def named(kind, name):
    [resource] = [each for each in RESOURCES if (each["kind"], each["metadata"]["name"]) == (kind, name)]
    return resource


def pod(service):
    return named("Deployment", f"rentier-{service}")["spec"]["template"]


def selected(labels):
    return tuple(service for service in SERVICES if labels.items() <= pod(service)["metadata"]["labels"].items())


def test_the_compose_file_fits_its_schema():
    subprocess.run(
        [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", COMPOSE_FILE], check=True
    )


@pytest.mark.parametrize("version", ["1.27", "1.37"])
def test_the_manifests_fit_their_schemas(version):
    for resource in RESOURCES:
        kubernetes_validate.validate(resource, version, strict=True)


@pytest.mark.parametrize("version", ["1.33", "1.37"])
def test_the_runners_manifest_fits_its_schema(version):
    kubernetes_validate.validate(RUNNER, version, strict=True)


def test_the_kustomization_lists_every_manifest_but_the_runners():
    unlisted = {file.name for file in KUBERNETES.iterdir()} - set(KUSTOMIZATION["resources"])
    assert unlisted == {"kustomization.yaml", "runner.yaml"}


def test_a_runner_gets_only_the_clusters_secret_and_may_call_the_services():
    in_compose, template = COMPOSE["services"]["runner"], RUNNER["spec"]["template"]
    [container] = template["spec"]["containers"]
    assert list(in_compose["environment"]) == [each["name"] for each in container["env"]] == ["RENTIER_SECRET_FILE"]
    assert (in_compose["secrets"], in_compose.get("volumes")) == (["cluster.secret"], None)
    secrets = [volume["secret"]["secretName"] for volume in template["spec"]["volumes"] if "secret" in volume]
    assert (secrets, [list(source) for source in container["envFrom"]]) == (["rentier-secret"], [["configMapRef"]])
    for option in ("--server", "--gateway"):
        name, port = container["args"][container["args"].index(option) + 1].split(":")
        assert int(port) in [each["port"] for each in named("Service", name)["spec"]["ports"]]
    admitted = named("NetworkPolicy", "rentier")["spec"]["ingress"][0]["from"][0]["podSelector"]["matchLabels"]
    assert admitted.items() <= template["metadata"]["labels"].items()


def test_every_variable_is_a_setting():
    files = [COMPOSE_FILE, ROOT / "docs/deployment.md", *KUBERNETES.iterdir(), *ROOT.glob("deploy/local/*.py")]
    used = {name for file in files for name in re.findall(r"RENTIER_(\w+)", file.read_text())}
    not_a_servers = {"TOKEN", "BUILD_VERSION", "COMPILE"}
    assert {"KAFKA", "ADVERTISE"} <= used <= {name.upper() for name in Settings.model_fields} | not_a_servers


def test_compose_and_the_local_cluster_run_the_same_instances_of_every_service():
    ours = {
        name: service for name, service in COMPOSE["services"].items() if service.get("command", [""])[0] == "serve"
    }
    assert {name: service.get("deploy", {}).get("replicas", 1) for name, service in ours.items()} == INSTANCES
    assert set(INSTANCES) == set(SERVICES)


def test_every_broker_has_the_same_version_and_settings():
    version = ElementTree.parse(POM).findtext("{*}properties/{*}kafka.version")
    kafka = COMPOSE["services"]["kafka"]
    assert f"apache/kafka:{version}" == KAFKA_IMAGE
    assert kafka["image"] == f"${{KAFKA_IMAGE:-{KAFKA_IMAGE}}}"
    assert COMPOSE["services"]["postgres"]["image"] == f"${{POSTGRES_IMAGE:-{POSTGRES_IMAGE}}}"
    settings = LONE_BROKER | SYNCED | password_settings("${BROKER_PASSWORD}")
    expected = {image_variable(name): value for name, value in settings.items()}
    assert expected.items() <= kafka["environment"].items()


def test_compose_publishes_a_port_for_operators_and_one_for_players_and_only_on_loopback():
    ports = [(name, port) for name, service in COMPOSE["services"].items() for port in service.get("ports", [])]
    assert [name for name, _ in ports] == ["tournament", "gateway", "gateway"]
    assert all(port.startswith("127.0.0.1:") for _, port in ports)


@pytest.mark.parametrize("service", SERVICES)
def test_compose_gives_a_service_only_the_secrets_that_it_needs(service):
    container = COMPOSE["services"][service]
    settings = container["environment"]
    assert container["command"][:2] == ["serve", service]
    assert [f"/run/secrets/{name}" for name in container["secrets"]] == [settings["RENTIER_SECRET_FILE"]]
    assert ("RENTIER_DATABASE" in settings) == ("postgres" in container["depends_on"]) == (service in WITH_TABLES)
    mounted = [volume["target"] for volume in container.get("volumes", [])]
    assert mounted == ([settings["RENTIER_KEYS"]] if service in WITH_KEYS else [])


@pytest.mark.parametrize("service", SERVICES)
def test_kubernetes_gives_a_service_only_the_secrets_that_it_needs(service):
    spec = pod(service)["spec"]
    [container] = spec["containers"]
    settings = {variable["name"]: variable.get("value") for variable in container["env"]}
    secrets = {volume["name"]: volume["secret"]["secretName"] for volume in spec["volumes"] if "secret" in volume}
    mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
    mounted = {secret: mounts[name] for name, secret in secrets.items()}
    assert container["args"][:2] == ["serve", service]
    assert ("RENTIER_DATABASE" in settings) == (service in WITH_TABLES)
    assert settings["RENTIER_SECRET_FILE"] == mounted.pop("rentier-secret") + "/cluster.secret"
    assert mounted == ({"rentier-host-keys": settings["RENTIER_KEYS"]} if service in WITH_KEYS else {})


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_has_a_temporary_folder_that_it_can_write_to(service):
    assert COMPOSE["services"][service]["tmpfs"] == ["/tmp"]
    spec = pod(service)["spec"]
    [volume] = [each["name"] for each in spec["volumes"] if "emptyDir" in each]
    assert {"name": volume, "mountPath": "/tmp"} in spec["containers"][0]["volumeMounts"]


def test_compose_starts_every_container_again_after_a_reboot():
    assert {service["restart"] for service in COMPOSE["services"].values()} == {"unless-stopped"}


def test_the_manifests_ask_for_three_replicas_of_the_log_and_of_each_service():
    [settings] = KUSTOMIZATION["configMapGenerator"]
    assert "RENTIER_KAFKA_REPLICATION=3" in settings["literals"]
    assert {each["spec"]["replicas"] for each in RESOURCES if each["kind"] == "Deployment"} == {3}


@pytest.mark.parametrize("service", SERVICES)
def test_a_pod_is_probed_and_advertised_where_it_listens(service):
    [container] = pod(service)["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    options = {"grpc": "--listen", "metrics": "--metrics", "web": "--web"}
    assert container["args"][2:] == [
        word for name, port in ports.items() for word in (options[name], f"0.0.0.0:{port}")
    ]
    # Kubernetes expands only a variable that comes earlier in the list.
    assert container["env"][:2] == [
        {"name": "POD_IP", "valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}},
        {"name": "RENTIER_ADVERTISE", "value": f"$(POD_IP):{ports['grpc']}"},
    ]
    for probe, path in {"startupProbe": "/livez", "livenessProbe": "/livez", "readinessProbe": "/readyz"}.items():
        assert container[probe]["httpGet"] == {"port": "metrics", "path": path}


@pytest.mark.parametrize("service", SERVICES)
def test_a_pod_runs_as_the_images_user_without_privileges(service):
    [user] = re.findall(r"^USER (\d+):", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)
    spec = pod(service)["spec"]
    assert spec["securityContext"]["runAsUser"] == int(user) != 0
    assert spec["containers"][0]["securityContext"] == {
        "allowPrivilegeEscalation": False,
        "readOnlyRootFilesystem": True,
        "capabilities": {"drop": ["ALL"]},
    }


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_keeps_an_instance_through_a_disruption(service):
    deployment = named("Deployment", f"rentier-{service}")["spec"]
    budget = named("PodDisruptionBudget", f"rentier-{service}")["spec"]
    assert selected(deployment["selector"]["matchLabels"]) == selected(budget["selector"]["matchLabels"]) == (service,)
    assert deployment["replicas"] > budget["maxUnavailable"]


def test_the_policy_covers_every_pod_and_lets_the_pods_call_each_other():
    policy = named("NetworkPolicy", "rentier")["spec"]
    [calls] = [rule for rule in policy["ingress"] if rule["ports"] == [{"port": "grpc"}]]
    assert selected(policy["podSelector"]["matchLabels"]) == SERVICES
    assert SERVICES in [selected(peer["podSelector"]["matchLabels"]) for peer in calls["from"]]


def test_the_gateway_believes_the_ingress_and_no_port_is_open_to_everybody():
    policies = [each["spec"] for each in RESOURCES if each["kind"] == "NetworkPolicy"]
    assert all(rule["from"] for policy in policies for rule in policy["ingress"])
    policy = named("NetworkPolicy", "rentier-gateway")["spec"]
    assert selected(policy["podSelector"]["matchLabels"]) == ("gateway",)
    ingress = {"namespaceSelector": {"matchLabels": {"rentier/ingress": "true"}}}
    assert policy["ingress"] == [{"ports": [{"port": "grpc"}, {"port": "web"}], "from": [ingress]}]
    assert {"name": "RENTIER_TRUSTED_PROXIES", "value": "*"} in pod("gateway")["spec"]["containers"][0]["env"]


def test_operators_and_players_each_have_a_way_in():
    assert selected(named("Service", "rentier")["spec"]["selector"]) == ("tournament",)
    assert selected(named("Service", "rentier-gateway")["spec"]["selector"]) == ("gateway",)
