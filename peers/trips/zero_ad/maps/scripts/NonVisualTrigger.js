// 0 A.D. loads this file into every run without a window. It prints a recording, with "@@" before each line.
var g_Turn = 0;
var g_Halted;
var g_Walls = new Map();

// In metres, as in the game's terrain and its class "default" of the pathfinder.
const g_Tile = 4;
const g_SteepestSlope = 1;
const g_DeepestWater = 2;

function System(id)
{
	return Engine.QueryInterface(SYSTEM_ENTITY, id);
}

function TerrainWalls()
{
	const terrain = System(IID_Terrain);
	const side = terrain.GetMapSize();
	const walls = [];
	for (let y = 0; y < side; y += g_Tile)
		for (let x = 0; x < side; x += g_Tile)
		{
			const heights = [[0, 0], [0, 1], [1, 0], [1, 1]].map(([i, j]) => terrain.GetGroundLevel(x + i * g_Tile, y + j * g_Tile));
			const [low, high] = [Math.min(...heights), Math.max(...heights)];
			if (high - low > g_SteepestSlope * g_Tile || System(IID_WaterManager).GetWaterLevel(x, y) - high > g_DeepestWater)
				walls.push(["#@wall", x, y, x + g_Tile, y + g_Tile]);
		}
	return walls;
}

function Footprint(entity)
{
	const position = Engine.QueryInterface(entity, IID_Position);
	const obstruction = Engine.QueryInterface(entity, IID_Obstruction);
	if (!position || !position.IsInWorld() || !obstruction.GetBlockMovementFlag(false) || Engine.QueryInterface(entity, IID_Mirage))
		return undefined;
	const templates = System(IID_TemplateManager);
	const box = templates.GetTemplate(templates.GetCurrentTemplateName(entity)).Obstruction.Static;
	return box && [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([i, j]) => {
		const corner = new Vector2D(i * box["@width"] / 2, j * box["@depth"] / 2).rotate(position.GetRotation().y).add(position.GetPosition2D());
		return [corner.x.toFixed(2), corner.y.toFixed(2)];
	});
}

// Trees and buildings that have come or gone.
function ChangedWalls()
{
	const now = new Set(Engine.GetEntitiesWithInterface(IID_Obstruction));
	const changes = [];
	for (const [entity, corners] of g_Walls)
		if (!now.has(entity))
		{
			changes.push(["#@floor", corners]);
			g_Walls.delete(entity);
		}
	for (const entity of now)
	{
		const corners = !g_Walls.has(entity) && !Engine.QueryInterface(entity, IID_UnitAI) && Footprint(entity);
		if (corners)
		{
			changes.push(["#@wall", corners]);
			g_Walls.set(entity, corners);
		}
	}
	return changes;
}

function Goal(order)
{
	const target = order && order.target && Engine.QueryInterface(order.target, IID_Position);
	const goal = target ? target.IsInWorld() && target.GetPosition2D() : order && order.x !== undefined && { "x": order.x, "y": order.z };
	return goal ? [goal.x.toFixed(2), goal.y.toFixed(2)] : ["", ""];
}

function Rows()
{
	const rows = [];
	for (const entity of Engine.GetEntitiesWithInterface(IID_UnitAI))
	{
		const unit = Engine.QueryInterface(entity, IID_UnitAI);
		const position = Engine.QueryInterface(entity, IID_Position);
		const body = Engine.QueryInterface(entity, IID_Obstruction);
		if (unit.IsFormationController() || !body || !position.IsInWorld())
			continue;
		const at = position.GetPosition2D();
		rows.push([g_Turn, entity, at.x.toFixed(3), at.y.toFixed(3), unit.GetCurrentState(), Goal(unit.order && unit.order.data),
			body.GetSize().toFixed(2), +!!unit.isObstructed]);
		unit.isObstructed = false;
	}
	return rows;
}

function Place(template, x, y)
{
	const entity = Engine.AddEntity(template);
	Engine.QueryInterface(entity, IID_Position).JumpTo(x, y);
	Engine.QueryInterface(entity, IID_Ownership).SetOwner(0);
	return entity;
}

function Walker(fault, x, y, goalY)
{
	const entity = Place("units/athen/support_female_citizen", x, y);
	Engine.QueryInterface(entity, IID_UnitAI).Walk(x, goalY, false);
	print("@@# planted: " + fault + " " + entity + "\n");
	return entity;
}

// In the middle of a random map, one unit is penned in by rocks, and another loses its speed on its way.
function PlantFaults()
{
	const middle = System(IID_Terrain).GetMapSize() / 2;
	if (g_Turn == 300)
	{
		for (let side = 0; side < 24; ++side)
			Place("gaia/rock/temperate_small", middle - 30 + 12 * Math.cos(side * Math.PI / 12), middle + 12 * Math.sin(side * Math.PI / 12));
		Walker("unreachable", middle - 30, middle, middle + 70);
		g_Halted = Walker("stuck", middle + 30, middle, middle + 120);
	}
	if (g_Turn == 320)
		Engine.QueryInterface(g_Halted, IID_UnitMotion).SetSpeedMultiplier(0);
}

Trigger.prototype.PrintTurn = function()
{
	if (InitAttributes.mapType == "random")
		PlantFaults();
	const start = g_Turn ? [] : ["tick,id,x,y,state,goal_x,goal_y,radius,obstructed", "# fps: 5", ...TerrainWalls()];
	for (const line of [...start, ...Rows(), ...ChangedWalls()])
		print("@@" + line + "\n");
	++g_Turn;
};

System(IID_Trigger).RegisterTrigger("OnInterval", "PrintTurn", { "enabled": true, "delay": 0, "interval": 200 });
