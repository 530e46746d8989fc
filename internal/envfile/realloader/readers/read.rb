require "json"
begin
  require "dotenv"
rescue LoadError
  exit 3
end

results = Array.new(Integer(ARGV[0])) do |number|
  Dotenv.parse("#{number}.env")
rescue StandardError, Dotenv::FormatError
  nil
end
print results.to_json
