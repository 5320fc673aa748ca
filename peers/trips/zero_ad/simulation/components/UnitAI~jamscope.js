// Keeps what the engine says of each move, which is the truth that findings are scored against.
{
	const onMotionUpdate = UnitAI.prototype.OnMotionUpdate;
	UnitAI.prototype.OnMotionUpdate = function(message)
	{
		this.isObstructed = !!(message.obstructed || message.veryObstructed || message.likelyFailure);
		onMotionUpdate.call(this, message);
	};
	Engine.ReRegisterComponentType(IID_UnitAI, "UnitAI", UnitAI);
}
